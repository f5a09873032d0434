; `src/languages/sql.rs` makes each definition a `SELECT` of its name and columns. The text is still that of the file.

(comment) @comment
((statement (select (select_expression . (term (field name: (_) @name))))) @_text @definition.function
  (#match? @_text "(?i)^create[^(;]*?\\s(function|procedure|proc|trigger)\\s") (#not-match? @_text "(?i)^create(\\s+\\w+){0,3}\\s+(table|view)\\s"))
((statement (select (select_expression . (term (field name: (_) @name))))) @_text @definition.type
  (#match? @_text "(?i)^create(\\s+or\\s+replace)?\\s+type\\s"))
(statement (select (select_expression . (term (field name: (_) @name))))) @definition.struct
(select_expression (term) . (term (field name: (_) @name)) @definition.field)
