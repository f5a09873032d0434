; What a Pascal unit or program defines and uses.

(comment) @comment
((root (program)) @also (#set! is entry))
(declUses (moduleName) @module @import (#set! is glob))
[(unit (moduleName) @ignore) (program (moduleName) @ignore) (procAttribute) @ignore]

(declType name: [(identifier) @name (genericTpl entity: (_) @name)] type: (declClass (kRecord)) @body) @definition.struct
(declType name: [(identifier) @name (genericTpl entity: (_) @name)] type: (declClass (kEnd)) @body) @definition.class
(declType name: [(identifier) @name (genericTpl entity: (_) @name)] type: (declIntf (kEnd)) @body) @definition.interface
(declType type: [(declClass) (declIntf)] @_declared (#not-match? @_declared "(?i)end\\b")) @ignore
(declType type: [(declClass parent: (typeref)* @base) (declIntf parent: (typeref)* @base)]) @also
(declType name: (identifier) @name type: (type (declEnum)) @body) @definition.enum
(declType name: (identifier) @name type: (_) @type) @definition.type
((declEnumValue name: (_) @name) @binding (#set! is constant) (#set! reach file))
(genericArg name: (_) @name @type-parameter)
(declSection (kPrivate) @label (#set! visibility private))
(declSection (kProtected) @label (#set! visibility protected))
(declSection [(kPublic) (kPublished)] @label (#set! visibility public))

(defProc
  header: (declProc
    name: [(identifier) @name (genericDot lhs: [(identifier) @owner (genericTpl entity: (_) @owner) (genericDot) @owner] rhs: (identifier) @name) @expr.unknown]
    type: (_)? @type)
  local: (_)? @body
  body: (_) @body) @definition.function
(defProc header: (declProc) @definition.function)
((declIntf (declProc name: (identifier) @name type: (_)? @type) @definition.function) (#set! is abstract))
((declProc name: (identifier) @name type: (_)? @type) @definition.function (#set! is prototype))
(declArg name: (_) @name @parameter type: (_)? @type defaultValue: (_)? @value)

[(declVar name: (_) @name @binding type: (_) @type) (declField name: (_) @name @binding type: (_) @type) (declProp name: (_) @name type: (_)? @type) @binding]
[(varDef (identifier) @name type: (_)? @type) (varAssignDef (identifier) @name type: (_)? @type)] @binding
((declConst name: (_) @name) @binding (#set! is constant))
(exceptionHandler variable: (identifier) @name @binding exception: (_) @type) @scope
(assignment lhs: (_) @pattern) @assignment
