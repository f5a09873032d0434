; Lua's values.

((identifier) @_name @expr.this (#eq? @_name "self"))
(identifier) @expr.name
[(dot_index_expression table: (_) @of field: (_) @name) (method_index_expression table: (_) @of method: (_) @name)] @expr.member
((function_call name: (_) @_maker arguments: (arguments (_) . (identifier) @of)) @expr.same (#eq? @_maker "setmetatable") (#eq? @of "self"))
((function_call name: (_) @_maker arguments: (arguments (_) . [(identifier) @type (table_constructor (field name: (_) @_key value: (_) @type))])) @expr.instance
  (#eq? @_maker "setmetatable") (#eq? @_key "__index"))
(function_call name: (_) @callee arguments: (arguments (_)* @item)) @expr.call
(function_definition body: (_)? @body) @expr.closure
(table_constructor) @expr.object
(nil) @expr.nothing
[(parenthesized_expression (_) @of) (expression_list . (_) @of .)] @expr.same
(expression_list (_)* @item) @expr.tuple
(binary_expression left: (_) @item "or" right: (_) @item) @expr.either
