; How control moves through Go's statements.

[(block) (statement_list) (expression_statement)] @block
(return_statement) @return
((call_expression function: (identifier) @_name) @raise (#eq? @_name "panic"))
(break_statement) @break
(break_statement (label_name)) @far
(continue_statement) @continue
(goto_statement) @goto
(labeled_statement) @label

(if_statement condition: (_) @condition consequence: (_) @arm alternative: (_)? @arm) @if
(for_statement) @loop
(for_statement . [(true) (false)] @condition body: (_) @arm)
[(for_statement . body: (_)) (for_statement (for_clause !condition))] @endless
[(expression_switch_statement) (type_switch_statement) (select_statement)] @switch
[(expression_switch_statement (default_case)) (type_switch_statement (default_case)) (select_statement)] @either
[(expression_case) (type_case) (communication_case) (default_case)] @arm @block

(true) @true
(false) @false
(empty_statement) @declaration
