; when: \b(belongs_to|has_one|has_many|has_and_belongs_to_many|scope|enum|attribute|validates)[ (]+:?\w
; with: rails activerecord
; else: ApplicationRecord|ActiveRecord|\b(belongs_to|has_many) :

; An association gives its model, which is named by an option or after the association.
((call !receiver method: (_) @_macro arguments: (_ . (simple_symbol) @name)) @definition.function (#eq? @_macro "has_and_belongs_to_many"))
((call !receiver method: (_) @_macro arguments: (_ . (simple_symbol) (pair key: (_) @_option value: (_) @key))) @typed
  (#any-of? @_macro "belongs_to" "has_one") (#any-of? @_option "class_name" "source_type") (#set! value "class:{} new"))
((call !receiver method: (_) @_macro arguments: (_ . (simple_symbol) (pair key: (_) @_option value: (_) @key))) @typed
  (#any-of? @_macro "has_many" "has_and_belongs_to_many") (#any-of? @_option "class_name" "source_type") (#set! value "class:{} .all ()"))
((call !receiver method: (_) @_macro arguments: (_ . (simple_symbol) (pair key: (_) @_option value: (_) @key))) @typed
  (#eq? @_macro "has_many") (#eq? @_option "source") (#set! value "class:{One} .all ()"))
((call !receiver method: (_) @_macro arguments: (_ . (simple_symbol) @key) @_all) @typed
  (#any-of? @_macro "belongs_to" "has_one") (#not-match? @_all "polymorphic|source:") (#set! value "class:{Camel} new"))
((call !receiver method: (_) @_macro arguments: (_ . (simple_symbol) @key)) @typed
  (#any-of? @_macro "has_many" "has_and_belongs_to_many") (#set! value "class:{One} .all ()"))
((call !receiver method: (_) @_macro arguments: (_ . (simple_symbol) @name)) @member.method
  (#match? @_macro "^(belongs_to|has_one|has_many|has_and_belongs_to_many)$") (#set! names "{}=") (#set! is write))
((call !receiver method: (_) @_macro arguments: (_ . (simple_symbol) @name)) @member.method
  (#any-of? @_macro "belongs_to" "has_one") (#set! names "build_{}" "create_{}" "create_{}!") (#set! value "this .@name ()"))
((call !receiver method: (_) @_macro arguments: (_ . (simple_symbol) @name)) @member.method
  (#any-of? @_macro "has_many" "has_and_belongs_to_many") (#set! names "{one}_ids" "{one}_ids="))

((call !receiver method: (_) @_macro arguments: (_ . (simple_symbol))) @typed @also (#eq? @_macro "scope") (#set! is static) (#set! value "this .all ()"))

; An attribute or an enum is a field, and each of an enum's values has a test, a setter and a scope.
((class body: (_ (call !receiver method: (_) @_macro arguments: (_ . [(simple_symbol) @name (pair key: (_) @name)])) @binding))
  (#any-of? @_macro "enum" "attribute") (#set! reach class) (#set! is hook))
((class body: (_ (call !receiver method: (_) @_macro arguments: (_ . [(simple_symbol) @name (pair key: (_) @name)])) @member.method))
  (#any-of? @_macro "enum" "attribute") (#set! names "{}" "{}?"))
((class body: (_ (call !receiver method: (_) @_macro arguments: (_ . [(simple_symbol) @name (pair key: (_) @name)])) @member.method))
  (#any-of? @_macro "enum" "attribute") (#set! names "{}=") (#set! is write))
((call !receiver method: (_) @_macro arguments: [
   (_ . (simple_symbol) @name . (_ [(pair key: (_) @alias) (simple_symbol) @alias (bare_symbol) @alias (bare_string) @alias]))
   (_ . (pair key: (_) @name value: (_ [(pair key: (_) @alias) (simple_symbol) @alias (bare_symbol) @alias (bare_string) @alias])))]) @member.method
  (#eq? @_macro "enum") (#set! names "{}!") (#set! is write))
((call !receiver method: (_) @_macro arguments: [
   (_ . (simple_symbol) @name . (_ [(pair key: (_) @alias) (simple_symbol) @alias (bare_symbol) @alias (bare_string) @alias]))
   (_ . (pair key: (_) @name value: (_ [(pair key: (_) @alias) (simple_symbol) @alias (bare_symbol) @alias (bare_string) @alias])))]) @member.method
  (#eq? @_macro "enum") (#set! names "{}?"))
((call !receiver method: (_) @_macro arguments: [
   (_ . (simple_symbol) @name . (_ [(pair key: (_) @alias) (simple_symbol) @alias (bare_symbol) @alias (bare_string) @alias]))
   (_ . (pair key: (_) @name value: (_ [(pair key: (_) @alias) (simple_symbol) @alias (bare_symbol) @alias (bare_string) @alias])))]) @member.method
  (#eq? @_macro "enum") (#set! names "{}" "not_{}") (#set! value "this .all ()") (#set! is static))

((call !receiver method: (_) @_macro arguments: (_ (simple_symbol) @key @field)) (#eq? @_macro "validates") (#set! owner "this model") (#set! want any))
