; when: ActiveRecord::Schema

; The columns of a table are fields of the model that is named after it.
((call method: (_) @_create arguments: (_ . [(string) (simple_symbol)] @key) block: (_) @extension) (#eq? @_create "create_table") (#set! owner "class:{One}"))
((call receiver: (identifier) method: (_) @_type arguments: (_ . [(string) (simple_symbol)] @name)) @binding
  (#not-match? @_type "index|constraint|foreign_key") (#set! reach class) (#set! is hook))
((call receiver: (identifier) method: (_) @_type arguments: (_ . [(string) (simple_symbol)] @name)) @member.method
  (#not-match? @_type "index|constraint|foreign_key") (#set! names "{}" "{}?" "{}_was" "{}_changed?" "saved_change_to_{}?"))
((call receiver: (identifier) method: (_) @_type arguments: (_ . [(string) (simple_symbol)] @name)) @member.method
  (#not-match? @_type "index|constraint|foreign_key") (#set! names "{}=") (#set! is write))
((call receiver: (identifier) method: (_) @_type arguments: (_ . [(string) (simple_symbol)] @name)) @member.method
  (#not-match? @_type "index|constraint|foreign_key") (#set! names "find_by_{}" "find_by_{}!") (#set! value "this") (#set! is static))
