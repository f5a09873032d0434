; The body of a macro is mostly a statement or an expression, and the test of an `#if` is an expression.

((preproc_arg) @text (#match? @text "(?-u)\\b[A-Za-z_]") (#set! as "{$;}" "int a[]={$};"))
