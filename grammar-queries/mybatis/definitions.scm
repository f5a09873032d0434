; A mapper implements the interface that its namespace names, with a statement for each method.

(Comment) @comment
[(STag (Name) @prose) (ETag (Name) @prose) (EmptyElemTag (Name) @prose) (Attribute (Name) @prose)]
((element (STag . (Name) @_tag (Attribute (Name) @_attribute (AttValue) @name @interface)) (content) @body) @definition.class
  (#eq? @_tag "mapper") (#eq? @_attribute "namespace") (#set! is hook))
((element (STag . (Name) @_tag (Attribute (Name) @_attribute (AttValue) @name)) (content) @body) @definition.method
  (#any-of? @_tag "select" "insert" "update" "delete") (#eq? @_attribute "id"))
((Attribute (Name) @_attribute (AttValue) @key @typed)
  (#any-of? @_attribute "namespace" "type" "resultType" "parameterType" "ofType" "javaType" "typeHandler") (#not-match? @key "^.java\\.") (#set! value "class:{}"))

; A result map writes the properties that it lists.
((element (STag . (Name) @_tag (Attribute (Name) @_attribute (AttValue) @key))) @field
  (#eq? @_tag "resultMap") (#eq? @_attribute "type") (#set! owner "class:{} new") (#set! is transparent write))
((element (_ (Attribute (Name) @_attribute (AttValue) @key))) @field (#eq? @_attribute "property") (#set! path ".") (#set! owner "outer"))

; A statement reads the properties of its method's parameters.
((element (STag . (Name) @_tag (Attribute (Name) @_attribute (AttValue) @name))) @field
  (#any-of? @_tag "select" "insert" "update" "delete") (#eq? @_attribute "id") (#set! owner "super .@name") (#set! is transparent))
([(CharData) (CData)] @key @field (#set! key "[#$]\\{\\s*(?:(?<label>\\w+)\\.)?(?<name>[\\w.]+)") (#set! path ".") (#set! owner "outer parameter"))
((Attribute (Name) @_attribute (AttValue) @key @field)
  (#eq? @_attribute "keyProperty") (#set! key "(?:(?<label>\\w+)\\.)?(?<name>\\w+)") (#set! owner "outer parameter") (#set! is write))
