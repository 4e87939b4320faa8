#!/bin/sh
# Prints a program's --help as a man page, so that the two cannot differ.
set -eu

help=$("$1" --help)
printf '%s\n' "$help" | sed 's/\\/\\e/g; s/-/\\-/g' | awk -v version="$("$1" --version)" '
    function text(line) { print "\\&" line }
    function trimmed(line) { sub(/^ +/, "", line); return line }
    NR == 1 { usage = substr($0, 8); name = $2; next }
    NR == 2 {
        printf ".TH %s 1 \"\" \"%s\"\n.SH NAME\n%s \\- %s\n", toupper(name), version, name, $0
        printf ".SH SYNOPSIS\n%s\n.SH DESCRIPTION\n", usage
        text($0)
        next
    }
    /^Examples:/ { print ".SH EXAMPLES\n.nf"; verbatim = 1; next }
    verbatim { text(trimmed($0)); next }
    /^$/ { print ".PP"; next }
    /^[A-Z][a-z ]*:$/ { print ".SS " substr($0, 1, length($0) - 1); next }
    /^         / { text(trimmed($0)); next }
    /^ / {
        plain = $0
        gsub(/\\-/, "-", plain)
        cut = substr(plain, 25, 1) == " " && substr(plain, 26) !~ /^[A-Z]+$/ ? 25 : length(plain)
        flag = trimmed(substr(plain, 1, cut))
        rest = substr(plain, cut + 1)
        gsub(/-/, "\\-", flag)
        gsub(/-/, "\\-", rest)
        print ".TP\n\\fB" flag "\\fR"
        if (rest != "") text(rest)
        next
    }
    { text($0) }
    END {
        print ".fi\n.SH EXIT STATUS"
        print "0 on success, 1 on bad input or a failed read or write, 2 on a wrong call,"
        print "and 130 on Ctrl\\-C."
    }'
