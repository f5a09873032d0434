; A mapper implements the interface that its namespace names, with a statement for each method.

(Comment) @comment
((element (STag . (Name) @_tag (Attribute (Name) @_attribute (AttValue) @name @interface)) (content) @body) @definition.class
  (#eq? @_tag "mapper") (#eq? @_attribute "namespace") (#set! is hook))
((element (STag . (Name) @_tag (Attribute (Name) @_attribute (AttValue) @name)) (content) @body) @definition.method
  (#any-of? @_tag "select" "insert" "update" "delete") (#eq? @_attribute "id"))
