# shellcheck shell=bash
# Testing the package as a user gets it. Source this after scripts/lib.sh.
# shellcheck source=crates/fleetkem-js/tools.sh
source "$ROOT/crates/fleetkem-js/tools.sh"

APP=$WORK/app

# install_tarball TARBALL: makes $APP, a project outside the checkout with the package and its tests.
install_tarball() (
  local tools native options='--silent --offline --no-audit --no-fund'
  tools=$(js_test_tools)
  native=$(front_ends_build)/libfleetkem_native.so
  mkdir "$APP"
  cd "$APP" || exit
  echo '{ "type": "module" }' >package.json
  example docs/javascript.md sh 1 | sed -n "s|^npm install /path/to/dist|npm install $options ${1%/*}|p" | bash -e
  [ "$(ls node_modules)" = fleetkem ] || die "the package has brought a dependency"

  # The peers join only now that the manual's examples have worked without them.
  for number in $(example_numbers docs/javascript.md js); do example docs/javascript.md js "$number"; done >example.js
  node example.js
  cp -r "$JS/tests" .
  ln -s "$tools/@noble" node_modules
  cp -r "$ROOT/crates/fleetkem-python/python/fleetkem" tests
  cp "$native" tests/fleetkem/_native.abi3.so

  "$(js_build_tools)/.bin/tsc" --noEmit --strict --target es2022 --module nodenext --allowJs --checkJs \
    example.js tests/types.ts

  # The manual's page, as it stands and as a bundler's input.
  example docs/javascript.md html 1 >example.html
  mkdir -p page bundles/esbuild
  sed -n '/<script/,/<\/script/{//!p}' example.html | sed 's|\./node_modules/\(.*\)\.js|\1|' >page/main.js
  echo '<!doctype html><script type="module" src="./main.js"></script>' |
    tee page/index.html >bundles/esbuild/index.html
  "$(js_build_tools)/.bin/esbuild" page/main.js --log-level=warning --bundle --minify --format=esm \
    --outdir=bundles/esbuild
)

# test_in_app NODE BROWSER...: runs the tests.
test_in_app() (
  cd "$APP" || exit
  FLEETKEM_BROWSERS=${*:2} "$1" --test --test-reporter=spec tests/*.test.js
)
