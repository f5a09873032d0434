; when: rest_framework

; A view set has the routes of the actions that it inherits or writes, under each prefix that a router gives it.
((class_definition name: (_) @handler superclasses: (argument_list (_) @_base @route))
  (#match? @_base "\\bModelViewSet$") (#set! is abstract)
  (#set! actions "GET / list -list" "POST / create -list" "GET /{{id=pk}}/ retrieve -detail" "PUT /{{id=pk}}/ update -detail"
    "PATCH /{{id=pk}}/ partial_update -detail" "DELETE /{{id=pk}}/ destroy -detail"))
((class_definition name: (_) @handler superclasses: (argument_list (_) @_base @route) @_bases)
  (#match? @_bases "ViewSet") (#match? @_base "(ListModelMixin|ReadOnlyModelViewSet)$") (#set! is abstract) (#set! actions "GET / list -list"))
((class_definition name: (_) @handler @route superclasses: (argument_list) @_bases)
  (#match? @_bases "ViewSet") (#match? @_bases "RetrieveModelMixin|ReadOnlyModelViewSet") (#set! is abstract)
  (#set! actions "GET /{{id=pk}}/ retrieve -detail"))
((class_definition name: (_) @handler superclasses: (argument_list (_) @_base @route) @_bases)
  (#match? @_bases "ViewSet") (#match? @_base "CreateModelMixin$") (#set! is abstract) (#set! actions "POST / create -list"))
((class_definition name: (_) @handler superclasses: (argument_list (_) @_base @route) @_bases)
  (#match? @_bases "ViewSet") (#match? @_base "UpdateModelMixin$") (#set! is abstract)
  (#set! actions "PUT /{{id=pk}}/ update -detail" "PATCH /{{id=pk}}/ partial_update -detail"))
((class_definition name: (_) @handler superclasses: (argument_list (_) @_base @route) @_bases)
  (#match? @_bases "ViewSet") (#match? @_base "DestroyModelMixin$") (#set! is abstract) (#set! actions "DELETE /{{id=pk}}/ destroy -detail"))
((class_definition name: (_) @handler superclasses: (_) @_bases
   body: (block [(function_definition name: (_) @item) (decorated_definition definition: (_ name: (_) @item))]+) @route)
  (#match? @_bases "ViewSet") (#set! is abstract)
  (#set! actions "GET / list -list" "POST / create -list" "GET /{{id=pk}}/ retrieve -detail" "PUT /{{id=pk}}/ update -detail"
    "PATCH /{{id=pk}}/ partial_update -detail" "DELETE /{{id=pk}}/ destroy -detail"))

((decorated_definition
   (decorator (call function: (_) @_action arguments: (argument_list (keyword_argument name: (_) @_key value: (_ (string)* @method))?))) @route
   definition: (_ name: (_) @handler @path @key))
  (#match? @_action "^(decorators\\.)?action$") (#eq? @_key "methods") (#set! name "GET") (#set! separator "-") (#set! is abstract))
((decorator (call function: (_) @_action arguments: (argument_list (keyword_argument name: (_) @_key value: (_) @alias)))) @also
  (#match? @_action "action$") (#eq? @_key "url_path"))
((decorator) @_action @also (#match? @_action "(?s)^@[\\w.]*action\\(.*detail *= *True") (#set! prefix "{{id=pk}}/{path}/"))
((decorator) @_action @also (#match? @_action "^@[\\w.]*action\\(") (#set! prefix "{path}/"))

; A view set may name its own parameter.
([(class_definition name: (_) @also superclasses: (argument_list (_)* @also)
    body: (block (expression_statement (assignment left: (_) @_name right: (string) @index))) @also)
  (block (expression_statement (assignment left: (_) @_name right: (string) @index)) (decorated_definition (decorator) @also))]
  (#eq? @_name "lookup_field"))

((call function: (attribute object: (_) @of attribute: (_) @_register)
   arguments: (argument_list . (string) @path . (_) @value [(string) @namespace (keyword_argument value: (string) @namespace)]?) @mount)
  (#eq? @_register "register") (#set! prefix "{path}/"))

((class_definition name: (_) @handler body: (block (expression_statement (assignment left: (_) @_name right: (_ (_)* @middleware)) @use)))
  (#any-of? @_name "permission_classes" "authentication_classes" "throttle_classes")
  (#set! via has_permission has_object_permission authenticate allow_request))
