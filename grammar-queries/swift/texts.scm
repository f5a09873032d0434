; Texts that are put together, from which the addresses of routes and requests are spelled out.

(line_string_literal (interpolated_expression value: (_) @item) @text)
