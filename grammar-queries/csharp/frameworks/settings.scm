; when: [cC]onfig(uration)?(\[|\.Get)|EnvironmentVariable\(

((element_access_expression expression: (_) @_table subscript: (_ (argument (_) @key))) @requests
  (#match? @_table "[cC]onfig(uration)?$") (#set! channel "setting") (#set! separator ":"))
((invocation_expression function: (_) @_get arguments: (_ . (argument (_) @key))) @requests
  (#match? @_get "[cC]onfig(uration)?\\.Get(Value|Section|RequiredSection)\\b|\\bGetEnvironmentVariable$") (#set! channel "setting") (#set! separator ":"))
((invocation_expression function: (_) @_get arguments: (_ . (argument (_) @key))) @requests
  (#match? @_get "\\.GetConnectionString$") (#set! channel "setting") (#set! spelled "ConnectionStrings.{}"))
((invocation_expression function: (_) @_set arguments: (_ . (argument (_) @key))) @provides
  (#match? @_set "\\bSetEnvironmentVariable$") (#set! channel "setting"))
