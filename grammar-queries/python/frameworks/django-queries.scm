; with: django
; else: django|\.objects\.|models import
; when: \.a?(filter|exclude|get|create|update|\w+_or_create|bulk_update|order_by|values|values_list|only|defer|latest|earliest|\w+_related|annotate|aggregate)\(|_or_404\(|update_fields|\bQ\(

; The keywords and names that a query takes.
((call function: (attribute object: (_) @of attribute: (_) @_method) arguments: (_) @field)
  (#match? @_method "^a?(create|update|get_or_create|create_user|create_superuser)$") (#set! owner "@of model") (#set! is transparent write))
((call function: (attribute object: (_) @of attribute: (_) @_method) arguments: (_) @field)
  (#match? @_method "^a?(filter|exclude|get|update_or_create|order_by|values|values_list|only|defer|latest|earliest|distinct|dates|\\w+_related|annotate|alias|aggregate)$")
  (#set! owner "@of model") (#set! is transparent))
((call function: (_) @_get arguments: (_ . (_) @of) @field) (#match? @_get "get_(object|list)_or_404$") (#set! owner "@of model") (#set! is transparent))
((call function: (_) @_wraps) @field
  (#match? @_wraps "^(\\w+\\.)?(Q|F|Case|When|Count|Sum|Avg|Min|Max|Lower|Upper|Coalesce|Prefetch)$") (#set! owner "outer") (#set! is transparent optional))
((keyword_argument name: (_) @_name value: (dictionary)) @field
  (#any-of? @_name "defaults" "create_defaults") (#set! owner "outer") (#set! is transparent write))
((keyword_argument name: (_) @_name value: (dictionary (pair key: (string) @key) @field)) (#any-of? @_name "defaults" "create_defaults") (#set! owner "outer"))
((dictionary_splat (dictionary (pair key: (string) @key) @field)) (#set! owner "outer") (#set! path "__"))

((call function: (_) @_method arguments: (argument_list (keyword_argument name: (_) @key @field)))
  (#match? @_method "(\\.a?(filter|exclude|get|create|update|\\w+_or_create|create_user|create_superuser)|_or_404|\\bQ|\\bWhen)$")
  (#not-any-of? @key "defaults" "create_defaults" "then") (#set! owner "outer") (#set! path "__"))
((call function: (_) @_method arguments: (argument_list (string) @key @field))
  (#match? @_method "(\\.(order_by|values|values_list|only|defer|a?latest|a?earliest|distinct|\\w+_related)|\\b(F|Count|Sum|Avg|Min|Max|Lower|Upper|Coalesce|Prefetch))$")
  (#set! key "^-?(?<name>\\w+)$") (#set! owner "outer") (#set! path "__"))

; The fields that are stored.
((call function: (attribute object: (_) @of attribute: (_) @_method) arguments: (_ (keyword_argument name: (_) @_name value: (_ (string) @key @field))))
  (#match? @_method "^a?(save|bulk_update|bulk_create)$") (#any-of? @_name "update_fields" "fields") (#set! owner "@of model") (#set! is write))
((call function: (attribute object: (_) @of attribute: (_) @_method) arguments: (_ . (_) . [(list (string) @key @field) (tuple (string) @key @field)]))
  (#match? @_method "^a?bulk_update$") (#set! owner "@of model") (#set! is write))
