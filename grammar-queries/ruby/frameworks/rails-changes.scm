; with: rails activerecord
; else: Application(Record|Controller|Job)|ActiveRecord
; when: \b(create|update|update_all|update_columns|assign_attributes)!?[( ](\*\*)?[a-z_]+\)?\s

; The keys of a literal hash that a later statement of its method hands to a model.
((body_statement
   (assignment left: (identifier) @_name right: (hash (pair key: (_) @key @field)))
   (call receiver: (_)? @of method: (_) @_method arguments: (_ . [(identifier) @_given (hash_splat_argument (identifier) @_given)])))
  (#eq? @_name @_given) (#match? @_method "^(create|update|update_all|update_columns|assign_attributes)!?$")
  (#set! owner "@of model") (#set! want any) (#set! is write))
