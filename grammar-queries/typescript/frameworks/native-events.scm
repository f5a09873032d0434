; when: (\b(NativeEventEmitter|DeviceEventEmitter|NativeAppEventEmitter)\b|['"]expo(-modules-core)?['"]|(Module|Emitter)\.addListener\()
; The listeners of the events that React Native's and Expo's native code sends.

((call_expression function: (member_expression property: (_) @_listen) arguments: (arguments . (_) @key . (_) @value)) @provides
  (#eq? @_listen "addListener") (#set! channel native-event))
((call_expression function: (identifier) @_listen arguments: (arguments . (_) . (_) @key . (_) @value)) @provides
  (#eq? @_listen "useEventListener") (#set! channel native-event))
