# shellcheck shell=bash
# shellcheck disable=SC2016 # The programs for read_rust are awk's, and so are their dollars.
# Reads Rust source with awk, so that printing a snippet needs no compiler.

# cut_module NAME: prints a module with the docs above it. After rustfmt, the first unindented brace
# ends it.
cut_module() {
    NAME=$1 read_rust '
        inside { print; if (code ~ /^}/) { ended = 1; exit } next }
        opens(ENVIRON["NAME"]) { inside = 1; print docs $0; next }
        { docs = /^(\/\/\/|#\[)/ ? docs $0 "\n" : "" }
        END { exit !ended }'
}

# Prints the name in each `super::name`, and every name in each `super::{...}`.
names_after_super() {
    read_rust '
        { text = text " " code }
        END {
            while (match(text, /[^A-Za-z0-9_](super::)+([A-Za-z0-9_]+|[{][^;]*)/)) {
                names = substr(text, RSTART, RLENGTH)
                text = substr(text, RSTART + RLENGTH)
                gsub(/[^A-Za-z0-9_]+/, " ", names)
                print names
            }
        }'
}

# read_rust PROGRAM: awk, on lines without a byte-order mark or a CR. For each line, `code` is what
# stands outside comments and literals, and `quoted` tells whether it starts inside a string.
read_rust() {
    LC_ALL=C awk '
        function opens(name) { return code ~ /^pub mod [^ ]+ [{] *$/ && $3 == name }
        function skip(count) { rest = substr(rest, count + 1) }
        NR == 1 { sub(/^\357\273\277/, "") }
        {
            ending = sub(/\r$/, "") ? "\r\n" : "\n"
            quoted = closer != ""
            code = ""
            for (rest = $0; rest != "";) {
                if (closer != "") {
                    if (index(rest, closer) == 1) { skip(length(closer)); closer = "" }
                    else skip(!raw && rest ~ /^\\/ ? 2 : 1)
                } else if (rest ~ /^\/\*/) { comments++; skip(2) }
                else if (comments && rest ~ /^\*\//) { comments--; skip(2) }
                else if (comments) skip(1)
                else if (rest ~ /^\/\//) break
                else if (match(rest, /^\047(\\.|[^\\])\047/)) skip(RLENGTH)
                else if (match(rest, /^(r#*)?"/)) {
                    raw = RLENGTH > 1
                    closer = "\"" (raw ? substr(rest, 2, RLENGTH - 2) : "")
                    skip(RLENGTH)
                } else { code = code substr(rest, 1, 1); skip(1) }
            }
        }'"$1"
}
