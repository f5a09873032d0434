; with: rails activerecord
; else: Application(Record|Controller|Job)|ActiveRecord|\.(where|find_by|update_all|update_columns?|update|create|pluck)!?[( ]\s*(:|\w+:)|\.find_each\b|[A-Z]\w+\.find\(

; The keys and symbols that a query takes.
((call receiver: (_)? @of method: (_) @_method arguments: (_ [(pair key: (_) @key @field) (hash (pair key: (_) @key @field)) (array (hash (pair key: (_) @key @field)))]))
  (#match? @_method "^(new|build|create|update|update_all|update_columns|assign_attributes|(insert|upsert)(_all)?|create_with|first_or_\\w+|\\w+_or_\\w+_by)!?$")
  (#set! owner "@of model") (#set! want any) (#set! is write))
((call receiver: (_)? @of method: (_) @_method arguments: (_ . [(simple_symbol) (string)] @key @field))
  (#match? @_method "^(update_attribute|update_column|write_attribute|increment|decrement|toggle|touch|(in|de)crement_counter)!?$")
  (#set! owner "@of model") (#set! want any) (#set! is write))
((call receiver: (_)? @of method: (_) @_method arguments: (_ (pair key: (_) @key) @field))
  (#match? @_method "^(where|not|rewhere|find_by!?|find_sole_by|exists\\?|destroy_by|delete_by|order|reorder|includes|joins|preload|eager_load|left_joins)$")
  (#set! owner "@of model") (#set! want any))
((call receiver: (_)? @of method: (_) @_method arguments: (_ (simple_symbol) @key @field))
  (#match? @_method "^(order|reorder|pluck|pick|select|group|sum|average|minimum|maximum|includes|joins|preload|eager_load|left_joins|read_attribute)$")
  (#set! owner "@of model") (#set! want any))
((call method: (_) @_method arguments: (_ (pair value: [(simple_symbol) @key @field (array (simple_symbol) @key @field)])))
  (#any-of? @_method "includes" "joins" "preload" "eager_load" "left_joins") (#set! owner "outer") (#set! want any))
((call method: (_) @_method arguments: (_ (pair value: (hash (pair key: (_) @key @field))))) (#any-of? @_method "where" "not") (#set! owner "outer") (#set! want any))
((assignment left: (element_reference object: (self) (simple_symbol) @key @field)) (#set! owner "this model") (#set! is write))
((element_reference object: (self) (simple_symbol) @key @field) (#set! owner "this model"))

; What a relation makes, and what it hands to a block.
((call receiver: (call) @of method: (_) @_new) @typed (#eq? @_new "new") (#set! value "@of model"))
((call receiver: (_) @of method: (_) @_method block: (_ parameters: (_ . (identifier) @typed)))
  (#match? @_method "^(each|find_each|each_with_index|map|flat_map|filter_map|select|filter|reject|detect|sum|sort_by|group_by|index_by|any\\?|all\\?|create!?|find_or_create_by!?)$")
  (#set! value "@of model"))

; Assigning to an attribute writes its column, also on a receiver that is not known.
[(assignment left: (call) @pattern) (operator_assignment left: (call) @pattern)] @assignment
