/* quic GROUP...: makes a QUIC connection on loopback with each group, and prints those that were
 * negotiated. It needs OpenSSL 3.5, the first with a QUIC server. */
#include <netinet/in.h>
#include <openssl/quic.h>
#include <poll.h>

#include "loopback.h"

static const unsigned char PROTOCOLS[] = {4, 't', 'e', 's', 't'};

static int select_protocol(SSL *ssl, const unsigned char **selected, unsigned char *len,
                           const unsigned char *offered, unsigned offered_len, void *state) {
    (void)ssl, (void)offered_len, (void)state;
    *len = offered[0], *selected = offered + 1;
    return SSL_TLSEXT_ERR_OK;
}

static void connect_with(OSSL_LIB_CTX *library, const char *group) {
    const SSL_METHOD *methods[SIDES] = {OSSL_QUIC_client_method(), OSSL_QUIC_server_method()};
    struct peers peers = peers_of(methods, library, "fleetkem", group);
    SSL_CTX_set_alpn_select_cb(peers.context[SERVER], select_protocol, NULL);

    struct pollfd ends[SIDES];
    for (int side = 0; side < SIDES; side++) {
        ends[side] = (struct pollfd){socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK, 0), POLLIN, 0};
    }
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t len = sizeof address;
    CHECK(bind(ends[SERVER].fd, (struct sockaddr *)&address, len) == 0);
    CHECK(getsockname(ends[SERVER].fd, (struct sockaddr *)&address, &len) == 0);
    CHECK(connect(ends[CLIENT].fd, (struct sockaddr *)&address, len) == 0);

    SSL *listener = SSL_new_listener(peers.context[SERVER], 0);
    CHECK(listener && SSL_set_fd(listener, ends[SERVER].fd) && SSL_set_blocking_mode(listener, 0));
    CHECK(SSL_listen(listener));
    SSL *client = SSL_new(peers.context[CLIENT]);
    CHECK(client && SSL_set_fd(client, ends[CLIENT].fd) && SSL_set_blocking_mode(client, 0));
    CHECK(SSL_set_alpn_protos(client, PROTOCOLS, sizeof PROTOCOLS) == 0);

    for (int result; (result = SSL_connect(client)) != 1; poll(ends, SIDES, 10)) {
        CHECK(SSL_get_error(client, result) == SSL_ERROR_WANT_READ);
        CHECK(SSL_handle_events(listener));
    }
    peers.ssl[CLIENT] = client;
    check_provider(&peers, CLIENT);
    puts(SSL_get0_group_name(client));
}

int main(int count, char **groups) {
    OSSL_LIB_CTX *library = library_with("fleetkem");
    for (int index = 1; index < count; index++) {
        connect_with(library, groups[index]);
    }
}
