; The keys of a JSON file. What is in a list is data, not structure.

(comment) @comment
(pair key: (_) @name value: [(object) (array)]? @body) @definition.key
(array) @ignore
