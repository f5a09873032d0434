; when: UnityEngine|UnityEditor

; Unity sends these messages to a behaviour, though they are private.
((class_declaration (base_list) body: (_ (method_declaration name: (_) @_message) @also))
  (#match? @_message "^(Awake|Start|Reset|(Fixed|Late)?Update|On(Enable|Disable|Destroy|GUI|Validate|Audio\\w+|Animator\\w+|Application\\w+|Became\\w+|(Trigger|Collision)(Enter|Exit|Stay)(2D)?|ControllerColliderHit|DrawGizmos\\w*|JointBreak\\w*|Mouse\\w+|Particle\\w+|P(re|ost)(Cull|Render)|Render\\w+|Transform\\w+Changed|WillRenderObject|SceneGUI|RectTransformDimensionsChange))$")
  (#set! is hook))
