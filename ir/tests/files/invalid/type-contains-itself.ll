; error: 3:18: `%a` contains itself
%a = type { %b }
%b = type { [1 x %a] }
