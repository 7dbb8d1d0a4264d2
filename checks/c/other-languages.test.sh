# shellcheck shell=bash
# The examples for Java and Go, on the installed C library, by the commands in docs/c.md.
need_command pkg-config pkg-config
need_go
# The foreign-function API came in Java 22.
jdk=$(conda_env java openjdk=25)
scripts/install-c --prefix "$WORK/.local"

[ -z "$(gofmt -l examples/go)" ] || die "examples/go needs gofmt"
"$jdk/bin/javac" -Xlint:all,-restricted -Werror -d "$WORK" examples/java/Exchange.java

# with_name NAME: runs the manual's commands for that algorithm, and goes on after a failure.
with_name() {
  example docs/c.md sh 4 | sed "s|~|$WORK|g; s|X-Wing|$1|" | PATH=$jdk/bin:$PATH CGO_ENABLED=1 bash 2>&1
}
with_name X-Wing | diff <(printf 'X-Wing: agreed\n%.0s' java go) -
refusals=$(with_name HQC-1 || true)
[ "$(grep -ci 'unfinished' <<<"$refusals")" = 2 ] || die "HQC-1 was not refused by both: $refusals"
