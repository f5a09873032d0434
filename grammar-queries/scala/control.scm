; How control moves through Scala's statements.

[(block) (indented_block)] @block
(return_expression) @return
(throw_expression) @raise

(if_expression condition: (_) @condition consequence: (_) @arm alternative: (_)? @arm) @if
(while_expression condition: (_) @condition body: (_) @arm) @loop

((boolean_literal) @true (#eq? @true "true"))
((boolean_literal) @false (#eq? @false "false"))

[(function_definition) (class_definition) (object_definition) (type_definition) (end_marker)] @declaration
