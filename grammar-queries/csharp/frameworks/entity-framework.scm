; when: \.SetProperty\(

; A bulk update names each column that it writes.
((invocation_expression function: (member_access_expression name: (_) @_set)
   arguments: (argument_list . (argument (lambda_expression body: (member_access_expression) @pattern @assignment))))
  (#eq? @_set "SetProperty"))
