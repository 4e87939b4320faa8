#!/usr/bin/env bash
# Checks that the includes of engine/ point down only, and then that this check can fail.
set -euo pipefail

# Each folder, and those that it may include, which must be listed above it. A folder may include
# whatever those may. Of a store, others may include only the header that is named after it.
layers='
os
os/unix         os
os/windows      os
core            os
io              core
reference
kernels/isa     core
kernels/text    kernels/isa
kernels/life    kernels/isa
kernels/go      kernels/text
kernels/code    kernels/life
kernels         kernels/code kernels/go
drawn           io kernels
life/rules      io kernels
life            life/rules
life/dense      life
life/sparse     life
life/hashlife   life
life/choose     life/dense life/sparse life/hashlife reference
life/batch      life
life/census     life/choose
life/formats    drawn life life/choose
go/groups       kernels reference
go/play         go/groups
go/records      drawn go/play
'
stores='life/dense life/sparse life/hashlife'

check() (
    cd "$1"
    grep -rE '^ *# *include ("|<(os|core|io|kernels|drawn|life|go|reference)/)' --include='*.[ch]' . |
        tr '<>' '""' | LAYERS=$layers STORES=$stores awk -F'"' '
        function folder(path) { sub(/\/?[^\/]*$/, "", path); return path }
        function refuse(why) { print why; failed = 1 }
        BEGIN {
            split(ENVIRON["STORES"], names, " ")
            for (i in names) is_store[names[i]] = 1
            count = split(ENVIRON["LAYERS"], rows, "\n")
            for (row = 1; row <= count; row++) {
                n = split(rows[row], names, " ")
                for (i = 2; i <= n; i++) {
                    if (!(names[i] in listed)) refuse(names[i] " must be listed above " names[1])
                    may[names[1], names[i]] = 1
                    for (lower in listed)
                        if ((names[i], lower) in may && !(lower in is_store)) may[names[1], lower] = 1
                }
                listed[names[1]] = 1
            }
        }
        {
            file = substr($1, 3, index($1, ":") - 3)
            from = folder(file)
            to = folder($2)
            front = to
            sub(/.*\//, "", front)
            if (!(from in listed)) refuse(file ": its folder is not in the table of layers")
            else if (to == from || to == "lifefast") next
            else if (!((from, to) in may)) refuse(file " may not include " $2)
            else if (to in is_store && $2 != to "/" front ".h") refuse(file ": " $2 " is private")
        }
        END { exit failed || NR == 0 }'
)

check "$(dirname "$0")/../engine"

planted=$(mktemp -d)
trap 'rm -rf "$planted"' EXIT
while read -r file header; do
    rm -rf "${planted:?}"/*
    mkdir -p "$planted/$(dirname "$file")"
    echo "#include \"$header\"" >"$planted/$file"
    if ! { check "$planted" || true; } | grep -q "^$file"; then
        echo "the check let $file include $header"
        exit 1
    fi
done <<'END'
core/a.c io/reader.h
io/a.c life/world.h
life/a.c life/dense/dense.h
life/dense/a.c life/sparse/sparse.h
life/formats/a.c life/hashlife/hashlife.h
life/choose/a.c life/hashlife/tree.h
go/records/a.c life/formats/formats.h
life/a.c ../../tools/mpi/grid.h
life/unlisted/a.c core/bits.h
END
