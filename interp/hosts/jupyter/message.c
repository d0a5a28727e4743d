#include "interp/hosts/jupyter/message.h"

#include "ops/formats/json/json.h"

#include <inttypes.h>
#include <stdio.h>
#include <time.h>

static const char DELIMITER[] = "<IDS|MSG>";

/* The frames after the route. */
enum { SIGNATURE = 1, HEADER, PARENT, METADATA, CONTENT, SIGNED_FRAMES = CONTENT - SIGNATURE };

static void sign(const Connection *connection, const Bytes *parts, char *signature) {
    signature[0] = '\0';
    if (connection->key.length > 0)
        connection->transport->sign(bytes_of_text(&connection->key), parts, SIGNED_FRAMES,
                                    signature);
}

static Bytes frame_of(const Message *message, int position) {
    return bytes_of_text(&message->frames[message->route_length + position]);
}

/* ---- Receiving ---- */

static int receive_frames(const Connection *connection, Message *message) {
    int count = 0;
    for (bool has_more = true; has_more; count += count < MOST_FRAMES) {
        SCOPED_TEXT unused = {0};
        if (!connection->transport->receive(connection->sockets[message->channel],
                                            count < MOST_FRAMES ? &message->frames[count] : &unused,
                                            &has_more))
            return 0;
    }
    return count;
}

static bool is_signed(const Connection *connection, const Message *message) {
    Bytes parts[SIGNED_FRAMES], given = frame_of(message, SIGNATURE);
    char wanted[SIGNATURE_DIGITS + 1];
    for (int i = 0; i < SIGNED_FRAMES; i++) parts[i] = frame_of(message, HEADER + i);
    sign(connection, parts, wanted);
    return !wanted[0] ||
           (given.length == SIGNATURE_DIGITS &&
            connection->transport->compare_secrets(given.start, wanted, SIGNATURE_DIGITS) == 0);
}

static bool parse(Context *ctx, const Connection *connection, Message *message, int count) {
    while (message->route_length < count && !bytes_are(frame_of(message, 0), DELIMITER))
        message->route_length++;
    if (message->route_length + CONTENT >= count) return fail(ctx, "it is incomplete");
    if (!is_signed(connection, message)) return fail(ctx, "its signature is wrong");
    return (message->header = json_parse(ctx, frame_of(message, HEADER))) &&
           (message->content = json_parse(ctx, frame_of(message, CONTENT)));
}

bool message_receive(Connection *connection, Channel channel, Message *message) {
    Context ctx = {.threads = 1};
    message_free(message);
    message->channel = channel;
    int count = receive_frames(connection, message);
    if (count == 0) return false;
    if (parse(&ctx, connection, message, count)) return true;
    fprintf(stderr, "tsr: a message was ignored: %s\n", ctx.error.message);
    return false;
}

void message_free(Message *message) {
    for (int i = 0; i < MOST_FRAMES; i++) text_free(&message->frames[i]);
    item_free(message->header);
    item_free(message->content);
    *message = (Message){0};
}

bool message_is(const Message *message, const char *type) {
    return strcmp(text_field(message->header, "msg_type", ""), type) == 0;
}

/* ---- Sending ---- */

void json_add_field(Text *out, const char *name, Bytes text) {
    text_printf(out, "\"%s\": ", name);
    json_add_string(out, text);
}

static void add_header(Text *out, Connection *connection, const char *type) {
    struct timespec now;
    struct tm parts;
    char second[32];
    clock_gettime(CLOCK_REALTIME, &now);
    strftime(second, sizeof second, "%FT%T", gmtime_r(&now.tv_sec, &parts));
    text_printf(out,
                "{\"msg_id\": \"%016" PRIx64 "_%" PRIu64 "\", \"session\": \"%016" PRIx64 "\", "
                "\"username\": \"tsr\", \"date\": \"%s.%06ldZ\", "
                "\"version\": \"" PROTOCOL_VERSION "\", ",
                connection->name, (uint64_t)++connection->sent, connection->name, second,
                now.tv_nsec / 1000);
    json_add_field(out, "msg_type", bytes_of(type));
    text_add(out, "}");
}

void message_send(Connection *connection, Channel channel, const Message *parent, const char *type,
                  const char *content) {
    SCOPED_TEXT header = {0};
    add_header(&header, connection, type);
    if (header.failed) return;
    const Bytes parts[SIGNED_FRAMES] = {bytes_of_text(&header), frame_of(parent, HEADER),
                                        bytes_of("{}"), bytes_of(content)};
    char signature[SIGNATURE_DIGITS + 1];
    sign(connection, parts, signature);
    const Transport *transport = connection->transport;
    void *socket = connection->sockets[channel];
    if (channel == CHANNEL_OUTPUT) transport->send(socket, bytes_of(type), true);
    for (int i = 0; channel != CHANNEL_OUTPUT && i < parent->route_length; i++)
        transport->send(socket, bytes_of_text(&parent->frames[i]), true);
    transport->send(socket, bytes_of(DELIMITER), true);
    transport->send(socket, bytes_of(signature), true);
    for (int i = 0; i < SIGNED_FRAMES; i++)
        transport->send(socket, parts[i], i + 1 < SIGNED_FRAMES);
}

void message_reply(Connection *connection, const Message *request, const char *content) {
    const char *asked = text_field(request->header, "msg_type", "");
    char type[64];
    snprintf(type, sizeof type, "%.*sreply", (int)(strlen(asked) - strlen("request")), asked);
    message_send(connection, request->channel, request, type, content);
}
