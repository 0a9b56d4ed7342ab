# shellcheck shell=bash
# shellcheck disable=SC2016 # The programs for read_rust are awk's, and so are their dollars.
# Turns the files in testdata/snippets/ into modules to paste, for --snippet and for `refresh`.
#
#     //! Docs.                  /// Docs.
#                        =>      pub mod name {
#     pub fn run() {}                pub fn run() {}
#                                }

# library_modules all|offered: the names in lib.rs. `offered` leaves out the #[doc(hidden)] ones.
library_modules() {
    local file=$ROOT/testdata/snippets/lib.rs
    [[ -f $file ]] || return 0
    WHICH=$1 read_rust '
        code ~ /#\[doc\(hidden\)\]/ { hidden = 1 }

        match(code, /pub mod [A-Za-z0-9_]+;/) {
            name = substr(code, RSTART, RLENGTH)
            sub(/^pub mod /, "", name)
            sub(/;$/, "", name)
            if (!hidden || ENVIRON["WHICH"] == "all") print name
        }

        # An attribute applies only to the next item.
        code ~ /;/ { hidden = 0 }
    ' <"$file"
}

# library_module NAME: prints testdata/snippets/NAME.rs as an inline module under its docs.
library_module() {
    local file=$ROOT/testdata/snippets/$1.rs
    [[ -f $file ]] || die "there is no testdata/snippets/$1.rs"
    NAME=$1 read_rust '
        BEGIN { opening = "pub mod " ENVIRON["NAME"] " {" }

        # In the docs, three backticks start or end a block. fence is the language of the open one.
        !quoted && /^ *\/\/[\/!] ```/ {
            if (fence != "") fence = ""
            else if ($0 ~ /```text/) fence = "text"
            else fence = "rust"
        }
        # rustdoc hides the lines of an example that start with "# ", and so does the copy.
        fence == "rust" && /^ *\/\/[\/!] +#( |$)/ { next }

        # The docs at the top of the file go above the module.
        !opened && /^\/\/!/ {
            sub(/^\/\/!/, "///")
            print
            next
        }
        !opened && NF == 0 { next }
        !opened {
            print opening
            opened = 1
        }

        {
            # Indenting a line of a string would change the string, unless the line before it ends
            # in a backslash, which makes Rust skip the indent.
            if ($0 == "" || (quoted && !after_backslash)) print
            else print "    " $0
            after_backslash = !raw && $0 ~ /\\$/
        }

        END {
            if (opened) print "}"
            else print opening "}"
        }
    ' <"$file"
}
