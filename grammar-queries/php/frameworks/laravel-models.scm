; with: laravel/framework illuminate/database
; else: Eloquent|\$fillable|\$this->(hasMany|hasOne|belongsTo)\w*\(
; when: Eloquent|\$(fillable|casts)\b|\$this->(has|belongsTo|morph)\w*\(|function scope[A-Z]|Attribute\b

; The attributes that a model lists are its fields.
((property_element name: (_) @_list default_value: (_ (array_element_initializer . (string) @name) @binding))
  (#any-of? @_list "$fillable" "$casts" "$dates" "$attributes") (#set! reach class) (#set! is hook))
((method_declaration name: (_) @_casts body: (_ (return_statement (array_creation_expression (array_element_initializer . (string) @name) @binding))))
  (#eq? @_casts "casts") (#set! reach class) (#set! is hook))
((assignment_expression left: (subscript_expression . (_) @_all (string) @key @field)) (#eq? @_all "$this->attributes") (#set! owner "this model") (#set! is write))
((subscript_expression . (_) @_all (string) @key @field) (#eq? @_all "$this->attributes") (#set! owner "this model"))

; A relation gives a query when it is called, and the result of that when it is read.
((method_declaration body: (_ (return_statement (member_call_expression) @value))) @typed
  (#match? @value "^\\$this\\s*->(has(One|Many)|belongsTo|morph(One|Many|ToMany|edByMany))") (#set! value "@value"))
((method_declaration name: (_) @name body: (_ (return_statement (member_call_expression) @value))) @member.field
  (#match? @value "^\\$this\\s*->(hasMany|belongsToMany|morph(Many|ToMany|edByMany))") (#set! names "{}") (#set! value "@value .get ()"))
((method_declaration name: (_) @name body: (_ (return_statement (member_call_expression) @value))) @member.field
  (#match? @value "^\\$this\\s*->(hasOne|belongsTo\\(|morphOne|morphTo\\()") (#set! names "{}") (#set! value "@value .first ()"))

; A scope is called without its prefix, and takes the model's query.
((method_declaration name: (_) @name) @member.method
  (#set! key "^scope(?<name>[A-Z]\\w*)") (#set! names "{small}") (#set! value "this .newQuery ()") (#set! is static))
([(method_declaration name: (_) @_scope parameters: (_ . (simple_parameter) @typed))] (#match? @_scope "^scope[A-Z]") (#set! value "this .newQuery ()"))
((method_declaration attributes: (_) @_scope parameters: (_ . (simple_parameter) @typed)) (#match? @_scope "\\bScope\\b") (#set! value "this .newQuery ()"))
((method_declaration attributes: (_) @_scope) @typed @also (#match? @_scope "\\bScope\\b") (#set! is static) (#set! value "this .newQuery ()"))

; An accessor runs when its attribute is read, and a mutator when it is written.
((method_declaration name: (_) @name) @member.field (#set! key "^get(?<name>\\w+)Attribute$") (#set! names "{snake}") (#set! value "this .@name ()"))
((method_declaration name: (_) @name) @member.field (#set! key "^set(?<name>\\w+)Attribute$") (#set! names "{snake}") (#set! is write))
((method_declaration name: (_) @name return_type: (_) @_type) @member.field (#eq? @_type "Attribute") (#set! names "{snake}"))
((method_declaration name: (_) @name return_type: (_) @_type) @member.field (#eq? @_type "Attribute") (#set! names "{snake}") (#set! is write))

; A factory fills the model that it is named after.
((class_declaration name: (_) @key (base_clause) @_base) @member.field
  (#match? @_base "\\bFactory$") (#set! names "__model__") (#set! value "@key new"))
((class_declaration name: (_) @key @typed (base_clause) @_base) (#match? @_base "\\bFactory$") (#set! key "^(?<name>\\w+)Factory$") (#set! value "class:{}"))
((method_declaration name: (_) @_method body: (_ (return_statement (array_creation_expression (_ . (string) @key @field . (_))))))
  (#eq? @_method "definition") (#set! owner "this model") (#set! is write))
((member_call_expression object: (_) @of name: (_) @_method arguments: (_ (argument (_ body: [
    (array_creation_expression (_ . (string) @key @field . (_))) (_ (return_statement (array_creation_expression (_ . (string) @key @field . (_)))))]))))
  (#eq? @_method "state") (#set! owner "@of model") (#set! is write))
