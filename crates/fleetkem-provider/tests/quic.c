/* quic PROVIDER GROUP...: makes a QUIC connection on loopback with each group, and sends a message
 * over it. It fails unless both sides' keys were the provider's. For each connection, it prints the
 * group that was negotiated and how many Initial packets the client's hello took.
 * It needs OpenSSL 3.5, the first with a QUIC server. */
#include <netinet/in.h>
#include <openssl/quic.h>
#include <poll.h>

#include "loopback.h"

static const unsigned char PROTOCOLS[] = {4, 't', 'e', 's', 't'};
static const char MESSAGE[] = "over QUIC";

static int select_protocol(SSL *ssl, const unsigned char **selected, unsigned char *len,
                           const unsigned char *offered, unsigned offered_len, void *state) {
    (void)ssl, (void)offered_len, (void)state;
    *len = offered[0], *selected = offered + 1;
    return SSL_TLSEXT_ERR_OK;
}

/* RFC 9000, section 17.2.2: an Initial packet begins with the bits 1100. */
static void count_initial_packets(int sent, int version, int type, const void *packet, size_t len,
                                  SSL *ssl, void *count) {
    (void)version, (void)len, (void)ssl;
    *(int *)count += sent && type == SSL3_RT_QUIC_PACKET && *(const uint8_t *)packet >> 4 == 0xc;
}

static void connect_with(OSSL_LIB_CTX *library, const char *provider, const char *group) {
    const SSL_METHOD *methods[SIDES] = {OSSL_QUIC_client_method(), OSSL_QUIC_server_method()};
    struct peers peers = peers_of(methods, library, provider, group);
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

    /* The server has not run yet, so the first call sends the hello and nothing else. */
    int hello_packets = 0;
    SSL_set_msg_callback(client, count_initial_packets);
    SSL_set_msg_callback_arg(client, &hello_packets);
    CHECK(SSL_get_error(client, SSL_connect(client)) == SSL_ERROR_WANT_READ);
    SSL_set_msg_callback(client, NULL);

    for (int result; (result = SSL_connect(client)) != 1; poll(ends, SIDES, 10)) {
        CHECK(SSL_get_error(client, result) == SSL_ERROR_WANT_READ);
        CHECK(SSL_handle_events(listener));
    }
    SSL *server = SSL_accept_connection(listener, SSL_ACCEPT_CONNECTION_NO_BLOCK);
    CHECK(server && SSL_write(client, MESSAGE, sizeof MESSAGE) == sizeof MESSAGE);
    char received[sizeof MESSAGE] = {0};
    for (int result; (result = SSL_read(server, received, sizeof received)) <= 0;) {
        CHECK(SSL_get_error(server, result) == SSL_ERROR_WANT_READ && SSL_handle_events(client));
        poll(ends, SIDES, 10);
    }
    CHECK(memcmp(received, MESSAGE, sizeof MESSAGE) == 0);

    peers.ssl[CLIENT] = client, peers.ssl[SERVER] = server;
    check_provider(&peers, CLIENT);
    check_provider(&peers, SERVER);
    CHECK(strcmp(SSL_get0_group_name(client), SSL_get0_group_name(server)) == 0);
    printf("%s %d\n", SSL_get0_group_name(client), hello_packets);
}

int main(int count, char **arguments) {
    CHECK(count > 2);
    OSSL_LIB_CTX *library = library_with(arguments[1]);
    for (int index = 2; index < count; index++) {
        connect_with(library, arguments[1], arguments[index]);
    }
}
