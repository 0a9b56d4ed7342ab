# shellcheck shell=bash
# shellcheck disable=SC2016 # The programs for read_rust are awk's, and so are their dollars.
# Reads Rust source with awk, so that printing a snippet needs no compiler.
#
# read_rust, at the end, tells code from comments and literals. Its callers add the awk rules that
# use that. No awk program here can hold an apostrophe, so \047 stands for one.

# cut_module NAME: prints a module with the docs above it, or fails if there is no such module.
cut_module() {
    NAME=$1 read_rust '
        inside {
            print
            # After rustfmt, the first brace with no indent ends the module.
            if (code ~ /^}/) {
                ended = 1
                exit
            }
            next
        }

        opens(ENVIRON["NAME"]) {
            print docs $0
            inside = 1
            next
        }

        # Docs and attributes are kept until it is known which item they belong to.
        /^(\/\/\/|#\[)/ {
            docs = docs $0 "\n"
            next
        }
        { docs = "" }

        END { exit !ended }'
}

# Prints the name in each `super::name`, and every name in each `super::{...}`. It prints other
# words too, such as `super` itself.
names_after_super() {
    read_rust '
        # A list in braces may take several lines, so all the code is joined first.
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

# read_rust PROGRAM: runs an awk program on lines that have no byte-order mark and no CR. For each
# line, the program can use:
#
#     code         what stands outside comments and literals
#     quoted       whether the line starts inside a string
#     raw          whether the latest string is a raw one
#     ending       the LF or CRLF that the line had
#     opens(NAME)  whether the line is `pub mod NAME {`
read_rust() {
    LC_ALL=C awk '
        function opens(name) {
            return code ~ /^pub mod [^ ]+ [{] *$/ && $3 == name
        }

        # rest is the part of the line that has not been read. Each step reads a little of it.
        function skip(count) {
            rest = substr(rest, count + 1)
        }

        # closer is the text that will end the open string, or is empty outside a string.
        function step_in_string() {
            if (index(rest, closer) == 1) {
                skip(length(closer))
                closer = ""
            } else if (!raw && rest ~ /^\\/) {
                skip(2)
            } else {
                skip(1)
            }
        }

        # Block comments nest.
        function step_in_comment() {
            if (rest ~ /^\/\*/) {
                comment_depth++
                skip(2)
            } else if (rest ~ /^\*\//) {
                comment_depth--
                skip(2)
            } else {
                skip(1)
            }
        }

        function step_in_code() {
            if (rest ~ /^\/\*/) {
                comment_depth = 1
                skip(2)
            } else if (rest ~ /^\/\//) {
                rest = ""
            } else if (match(rest, /^\047(\\.|[^\\])\047/)) {
                # A character literal, which may hold a double quote.
                skip(RLENGTH)
            } else if (match(rest, /^(r#*)?"/)) {
                # A raw string ends with as many # as it starts with.
                raw = RLENGTH > 1
                closer = "\""
                if (raw) closer = closer substr(rest, 2, RLENGTH - 2)
                skip(RLENGTH)
            } else {
                code = code substr(rest, 1, 1)
                skip(1)
            }
        }

        # These three bytes are the byte-order mark.
        NR == 1 { sub(/^\357\273\277/, "") }

        {
            ending = "\n"
            if (sub(/\r$/, "")) ending = "\r\n"
            quoted = closer != ""
            code = ""
            rest = $0
            while (rest != "") {
                if (closer != "") step_in_string()
                else if (comment_depth > 0) step_in_comment()
                else step_in_code()
            }
        }
    '"$1"
}
