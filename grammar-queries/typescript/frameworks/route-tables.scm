; when: (?s)['"](express|fastify|hono|@koa/router|koa-router)['"].*(\bof\b|\.forEach\()

; A loop over a literal table makes a route for each row.
((for_in_statement left: (array_pattern . (_) @key . (_) @value .) "of" right: (call_expression function: (_) @_entries arguments: (_ . (_) @of))) @loop
  (#eq? @_entries "Object.entries"))
(for_in_statement left: [(identifier) @value (array_pattern (_)* @item) (object_pattern (shorthand_property_identifier_pattern)* @name)] "of" right: (_) @of) @loop
((call_expression function: (member_expression object: (_) @of property: (_) @_each)
   arguments: (_ . [(arrow_function parameter: (identifier) @value)
     (arrow_function parameters: (_ . (_ pattern: [(identifier) @value (array_pattern (_)* @item) (object_pattern (shorthand_property_identifier_pattern)* @name)])))])) @loop
  (#eq? @_each "forEach"))
[(array (_)* @element) (object (_)* @element) (pair key: (_) @key value: (_) @value) (shorthand_property_identifier) @key @value] @table
((call_expression function: [(member_expression object: (_) @of @receiver property: (_) @method) (subscript_expression object: (_) @of @receiver index: (_) @method)]
   arguments: (arguments . [(identifier) (member_expression)] @path [(arrow_function) (function_expression) (identifier) (member_expression) (call_expression)]+ @value) @route)
  (#match? @of "^(app|server|routes|router|\\w+(App|Router|Routes))$") (#match? @method "^(get|post|put|patch|delete|all|(\\w+\\.)?(method|verb))$"))
