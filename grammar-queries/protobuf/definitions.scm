; The outline of a `.proto` file.

(comment) @comment
((import path: (_) @module) @import (#set! is glob))
[(package) (option) (field_options) (enum_value_option) (reserved) (syntax) (edition)] @ignore

[(message (message_name (_) @name) (message_body) @body) (group (message_name (_) @name) (message_body) @body)] @definition.struct
(enum (enum_name (_) @name) (enum_body) @body) @definition.enum
((enum_field (identifier) @name) @binding (#set! is constant))
[(field (identifier) @name) (map_field (identifier) @name) (oneof_field (identifier) @name)] @binding
(service (service_name (_) @name) "{" @body) @definition.interface
(rpc (rpc_name (_) @name)) @definition.method

; A name with a package stays a mention.
((message_or_enum_type . (identifier) @expr.name .) (#set! want type))
