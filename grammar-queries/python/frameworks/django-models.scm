; with: django
; else: django\.(contrib|db)|AUTH_USER_MODEL
; when: ForeignKey|OneToOne|ManyToMany|Manager|_manager\(|AUTH_USER_MODEL|get_user_model|get_model\(

; A relation may name its model by a text.
((call function: (_) @_field arguments: (_ [(string) @key (keyword_argument name: (_) @_to value: (string) @key)] @typed))
  (#match? @_field "(ForeignKey|OneToOneField|ManyToManyField)$") (#eq? @_to "to") (#match? @key "^.self.$") (#set! value "own type"))
([(call function: (_) @_field arguments: (_ . (string) @key @typed))
  (call function: (_) @_field arguments: (_ (keyword_argument name: (_) @_to value: (string) @key @typed)))]
  (#match? @_field "(ForeignKey|OneToOneField|ManyToManyField)$") (#eq? @_to "to") (#not-match? @key "^.(self.$|(auth|contenttypes|sites)\\.)")
  (#set! value "class:{}"))
((call function: (_) @_get arguments: (_ . (string) @key .)) @typed (#match? @_get "apps\\.get_model$") (#set! value "class:{}"))

; The project's own class of users.
((assignment left: (identifier) @_name right: (string) @key @typed) (#eq? @_name "AUTH_USER_MODEL") (#set! value "class:{}"))
((assignment left: (identifier) @key right: (string) @value) @provides (#eq? @key "AUTH_USER_MODEL") (#set! channel "model"))
([(attribute attribute: (_) @_user) (call function: (identifier) @_user)] @typed
  (#any-of? @_user "AUTH_USER_MODEL" "get_user_model") (#set! value "provided:model:AUTH_USER_MODEL type"))

; Each relation gives the other model a way back, and its own a column for the key.
((assignment left: (identifier) @name right: (call function: (_) @_field)) @member.field
  (#match? @_field "(ForeignKey|OneToOneField)$") (#set! names "{}_id"))
((assignment left: (identifier) @name right: (call function: (_) @_field
   arguments: [(_ . [(string) (identifier) (attribute) (call)] @of (keyword_argument name: (_) @_back value: (string) @alias))
               (_ (keyword_argument name: (_) @_to value: (_) @of) (keyword_argument name: (_) @_back value: (string) @alias))])) @member.field
  (#match? @_field "(ForeignKey|ManyToManyField)$") (#eq? @_to "to") (#match? @_back "^related_(query_)?name$")
  (#set! key "^\\w+$") (#set! names "{}") (#set! owner "@of") (#set! value "own type .objects"))
((assignment left: (identifier) @name right: (call function: (_) @_field
   arguments: [(_ . [(string) (identifier) (attribute) (call)] @of (keyword_argument name: (_) @_back value: (string) @alias))
               (_ (keyword_argument name: (_) @_to value: (_) @of) (keyword_argument name: (_) @_back value: (string) @alias))])) @member.field
  (#match? @_field "OneToOneField$") (#eq? @_to "to") (#eq? @_back "related_name")
  (#set! key "^\\w+$") (#set! names "{}") (#set! owner "@of") (#set! value "own"))
((class_definition name: (_) @alias body: (_ (_ (assignment left: (identifier) @name right: (call function: (_) @_field
   arguments: [(_ . [(string) (identifier) (attribute) (call)] @of) (_ (keyword_argument name: (_) @_to value: (_) @of))] @_all)) @member.field)))
  (#match? @_field "(ForeignKey|ManyToManyField)$") (#eq? @_to "to") (#not-match? @_all "related_name")
  (#set! names "{lower}_set" "{lower}") (#set! owner "@of") (#set! value "own type .objects"))
((class_definition name: (_) @alias body: (_ (_ (assignment left: (identifier) @name right: (call function: (_) @_field
   arguments: [(_ . [(string) (identifier) (attribute) (call)] @of) (_ (keyword_argument name: (_) @_to value: (_) @of))] @_all)) @member.field)))
  (#match? @_field "OneToOneField$") (#eq? @_to "to") (#not-match? @_all "related_name")
  (#set! names "{lower}") (#set! owner "@of") (#set! value "own"))

; A manager or a query set is for the model that has it.
((class_definition body: (_ (_ (assignment right: (call function: [
    (attribute object: (_) @of attribute: (_) @_makes)
    (call function: (attribute attribute: (_) @_makes) arguments: (_ . (_) @of))])) @member.field)))
  (#any-of? @_makes "as_manager" "from_queryset") (#set! names "__holder__") (#set! owner "@of") (#set! value "own"))
((class_definition body: (_ (_ (assignment right: (call function: (identifier) @of)) @member.field)))
  (#match? @of "\\wManager$") (#set! names "__holder__") (#set! owner "@of") (#set! value "own"))
