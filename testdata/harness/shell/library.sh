# shellcheck shell=bash
# shellcheck disable=SC2016 # The programs for read_rust are awk's, and so are their dollars.
# Turns the files in testdata/snippets/ into modules to paste, for --snippet and for `refresh`.

# library_modules all|offered: the names in lib.rs. `offered` leaves out the #[doc(hidden)] ones.
library_modules() {
    [[ -f $ROOT/testdata/snippets/lib.rs ]] || return 0
    WHICH=$1 read_rust '
        code ~ /#\[doc\(hidden\)\]/ { hidden = 1 }
        match(code, /pub mod [A-Za-z0-9_]+;/) {
            if (!hidden || ENVIRON["WHICH"] == "all") print substr(code, RSTART + 8, RLENGTH - 9)
        }
        code ~ /;/ { hidden = 0 }' <"$ROOT/testdata/snippets/lib.rs"
}

# library_module NAME: prints testdata/snippets/NAME.rs as an inline module under its docs.
library_module() {
    [[ -f $ROOT/testdata/snippets/$1.rs ]] || die "there is no testdata/snippets/$1.rs"
    NAME=$1 read_rust '
        !quoted && /^ *\/\/[\/!] ```/ { fence = fence ? "" : /```text/ ? "text" : "rust" }
        fence == "rust" && /^ *\/\/[\/!] +#( |$)/ { next }
        !opened && sub(/^\/\/!/, "///") { print; next }
        !opened && !NF { next }
        !opened { opened = 1; print "pub mod " ENVIRON["NAME"] " {" }
        # Indenting a line of a string would change the string.
        { print ($0 == "" || (quoted && !continued) ? "" : "    ") $0; continued = !raw && /\\$/ }
        END { print opened ? "}" : "pub mod " ENVIRON["NAME"] " {}" }
    ' <"$ROOT/testdata/snippets/$1.rs"
}
