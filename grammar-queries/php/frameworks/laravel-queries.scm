; with: laravel/framework illuminate/database
; else: Illuminate\\|\\Models\\|::create\(\[|(::|->)(where|whereIn|orderBy|update|fill|firstOrCreate|updateOrCreate)\(\s*["'\[]

; The keys and names that a query takes.
(([(member_call_expression object: (_) @of name: (_) @_method arguments: (_ (argument (array_creation_expression (_ . (string) @key @field . (_))))))
   (nullsafe_member_call_expression object: (_) @of name: (_) @_method arguments: (_ (argument (array_creation_expression (_ . (string) @key @field . (_))))))
   (scoped_call_expression scope: (_) @of name: (_) @_method arguments: (_ (argument (array_creation_expression (_ . (string) @key @field . (_))))))])
  (#match? @_method "^((create|update)(Quietly|One|OrFail)?|forceCreate|make|fill|forceFill|insert\\w*|state|firstOr(Create|New)|(update|create)Or(Create|First|Insert))$")
  (#set! owner "@of model") (#set! is write))
((object_creation_expression . (_) @of (arguments . (argument (array_creation_expression (_ . (string) @key @field . (_))))))
  (#set! owner "@of model") (#set! is write))
(([(member_call_expression object: (_) @of name: (_) @_method arguments: (_ . (argument (string) @key @field)))
   (scoped_call_expression scope: (_) @of name: (_) @_method arguments: (_ . (argument (string) @key @field)))])
  (#any-of? @_method "increment" "decrement" "setAttribute" "touch") (#set! owner "@of model") (#set! is write))
(([(member_call_expression object: (_) @of name: (_) @_method arguments: (_ . (argument [(string) @key @field (array_creation_expression (_ . (string) @key @field))])))
   (scoped_call_expression scope: (_) @of name: (_) @_method arguments: (_ . (argument [(string) @key @field (array_creation_expression (_ . (string) @key @field))])))])
  (#match? @_method "^((or)?[wW]here(Not)?(In|Null|Between|Date|Month|Year|Like)?|firstWhere|orderBy(Desc)?|latest|oldest|groupBy|pluck|value|sum|avg|min|max|getAttribute)$")
  (#set! key "^\\w+$") (#set! owner "@of model"))
(([(member_call_expression object: (_) @of name: (_) @_method arguments: (_ (argument [(string) @key @field (array_creation_expression (_ . (string) @key @field))])))
   (scoped_call_expression scope: (_) @of name: (_) @_method arguments: (_ (argument [(string) @key @field (array_creation_expression (_ . (string) @key @field))])))])
  (#match? @_method "^(select|addSelect|with(Count)?|load(Count|Missing)?|(or)?([wW]here)?(Has|DoesntHave)|has|doesntHave)$")
  (#set! key "^[\\w.]+") (#set! path ".") (#set! owner "@of model"))

; What a query hands to a closure.
(([(member_call_expression object: (_) @of name: (_) @_method arguments: (_ . (argument (string) @name) (argument (_ parameters: (_ . (simple_parameter) @typed)))))
   (scoped_call_expression scope: (_) @of name: (_) @_method arguments: (_ . (argument (string) @name) (argument (_ parameters: (_ . (simple_parameter) @typed)))))])
  (#match? @_method "[wW]here(Has|DoesntHave)$") (#set! value "@of model .@name related .newQuery ()"))
(([(member_call_expression object: (_) @of name: (_) @_method arguments: (_ . (argument (_ parameters: (_ . (simple_parameter) @typed)))))
   (scoped_call_expression scope: (_) @of name: (_) @_method arguments: (_ . (argument (_ parameters: (_ . (simple_parameter) @typed)))))])
  (#any-of? @_method "where" "orWhere" "whereNot") (#set! value "@of model .newQuery ()"))
((member_call_expression object: (_) @of name: (_) @_method arguments: (_ (argument (_ parameters: (_ . (simple_parameter) @typed)))))
  (#any-of? @_method "when" "unless") (#set! value "@of") (#set! is optional))
((member_call_expression object: (_) @of name: (_) @_method arguments: (_ . (argument (_ parameters: (_ . (simple_parameter !type) @typed)))))
  (#any-of? @_method "each" "map" "filter" "reject" "sum" "sortBy" "first") (#set! value "@of model"))
