# shellcheck shell=bash
# HQC key files and ciphertexts, exchanged with Bouncy Castle in both directions.
need_command javac default-jdk-headless
bouncy_castle=$CACHE/bcprov-jdk18on-1.87.jar
if [ ! -e "$bouncy_castle" ]; then
  need_command mvn maven
  say "installing Bouncy Castle 1.87 from Maven Central"
  mvn --quiet --batch-mode org.apache.maven.plugins:maven-dependency-plugin:3.6.1:copy \
    -Dartifact=org.bouncycastle:bcprov-jdk18on:1.87 -DoutputDirectory="$CACHE"
fi
sha256sum --check --quiet <<<"12d2d3dd82a9ec15e92ec7c7943ee64f6097c6dc12c07e984f1693b77565b9aa  $bouncy_castle"

fleetkem=$(test_build)/fleetkem
cd "$WORK" || exit
java -cp "$bouncy_castle" "$ROOT/checks/command/HqcExchange.java" "$fleetkem" "$WORK"
