; Erlang's calls, and its uses of macros and records.

((remote_module module: (macro_call_expr name: (_) @module) @ignore) @expr.module (#eq? @module "MODULE"))
((macro_call_expr name: (_) @_name) @ignore (#any-of? @_name "MODULE" "FILE" "LINE" "FUNCTION_NAME"))
(remote module: (_) @of fun: (call expr: (atom) @expr.member) (#set! want method))
(call expr: (atom) @expr.name (#set! want method))
(call expr: (_) @callee args: (expr_args (_)* @item)) @expr.call
((internal_fun fun: (atom) @name) @expr.name (#set! want method))
((external_fun module: (_) @of fun: (atom) @name) @expr.member (#set! want method))
((macro_call_expr name: (_) @name args: (macro_call_args (_)* @item)) @expr.call (#set! want macro))
((macro_call_expr name: (_) @name) @expr.name (#set! want macro))
((record_name name: (atom) @name) @expr.name (#set! want type))
