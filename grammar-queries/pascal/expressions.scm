; Pascal's values and types. A statement that is only a name calls it.

((identifier) @_name @expr.this (#match? @_name "(?i)^self$"))
((identifier) @_name @ignore (#match? @_name "(?i)^(result|exit|break|continue|integer|string|boolean|char|byte|double)$"))
(kInherited) @expr.super
(inherited (kInherited) @of (identifier) @name) @expr.member
(declType type: (type (typeref (typerefDot lhs: (_) @expr.module @ignore))))
(typeref (identifier) @expr.name (#set! want type))
(identifier) @expr.name
[(exprDot lhs: (_) @of rhs: (identifier) @name) (typerefDot lhs: (_) @of rhs: (identifier) @name) (genericDot lhs: (_) @of rhs: (identifier) @name)] @expr.member
(exprCall entity: (_) @callee args: (exprArgs (_)* @item)?) @expr.call
(statement . [(identifier) (exprDot) (inherited (identifier))] @callee) @expr.call
((exprBinary operator: (kAs) rhs: (_) @type) @expr.instance)
[(type (_) @of) (typeref (_) @of .) (typerefPtr (_) @of .) (typerefTpl entity: (_) @of) (exprTpl entity: (_) @of) (exprParens (_) @of)] @expr.same
