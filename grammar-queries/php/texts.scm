; Texts that are put together, from which the addresses of routes and requests are spelled out.

(binary_expression left: (_) @item operator: "." right: (_) @item) @text
(encapsed_string [(variable_name) (member_access_expression) (nullsafe_member_access_expression) (subscript_expression) (member_call_expression)] @item @text)
((function_call_expression function: (_) @_format arguments: (arguments . (argument (_) @pattern) (_)* @item)) @text (#eq? @_format "sprintf"))
