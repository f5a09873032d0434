; The tables and keys of a TOML file. What is in a list is data, not structure.

(comment) @comment
[(table . (_) @name . (pair)? @body) (table_array_element . (_) @name . (pair)? @body) (pair . (_) @name)] @definition.key
(array) @ignore
