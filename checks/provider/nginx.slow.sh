# shellcheck shell=bash
# Debian's curl and nginx, unmodified, with the provider and its configuration.
# shellcheck source=crates/fleetkem-provider/tools.sh
source crates/fleetkem-provider/tools.sh
need_apt curl

# Installing nginx would start it as a service, so its package is only unpacked.
NGINX=$CACHE/nginx/usr/sbin/nginx
if [ ! -x "$NGINX" ]; then
  say "unpacking Debian's nginx"
  mkdir -p "$CACHE/nginx"
  (cd "$CACHE/nginx" && apt-get -qq download nginx && dpkg-deb -x nginx_*.deb . && rm nginx_*.deb) ||
    die "cannot fetch nginx: run apt-get update first"
fi
export NGINX

build_provider
provider_pytest test_nginx.py
