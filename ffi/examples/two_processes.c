// Hearts between two processes. The host has the session; the guest has only a socket, and is sent only
// the messages of its own seat. One function plays for both, as a message is the same on either side.

#define _POSIX_C_SOURCE 200809L

#include <fuda.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "hearts_pack.h"

enum { HOST, GUEST }; // their seats

static FudaError error;

static void check(int has_failed) {
    if (!has_failed) return;
    fprintf(stderr, "%s\n", error.message[0] ? error.message : "the connection has failed");
    exit(1);
}

// Stands in for an interface: it takes the first cards on offer. Gives 1 if it has an answer.
static int play(const FudaMessage *message, FudaAnswer *answer) {
    if (*message->text) printf("%s: %s\n", message->seat == HOST ? "host" : "guest", message->text);
    *answer = (FudaAnswer){.kind = FUDA_ANSWER_CARDS};
    for (size_t i = 0; i < message->card_count && answer->count < message->min && i < FUDA_MAX_ANSWER_CARDS; i++)
        answer->cards[answer->count++] = message->cards[i].handle;
    return message->kind == FUDA_MESSAGE_ASK;
}

static void be_guest(FILE *in, FILE *out) {
    char *line = NULL, reply[2000];
    size_t room;
    for (ssize_t length; (length = getline(&line, &room, in)) > 0;) {
        FudaMessage *message;
        FudaAnswer answer;
        check(fuda_message_parse(line, (size_t)length, &message, &error));
        if (play(message, &answer)) {
            check(fuda_answer_json(&answer, message->ask, reply, sizeof reply, NULL));
            check(fprintf(out, "%s\n", reply) < 0 || fflush(out));
        }
        fuda_message_free(message);
    }
    free(line);
}

static void be_host(FILE *in, FILE *out) {
    const char *players[] = {"human", "human", "random", "random"}, *names[] = {"North", "East", "South", "West"};
    FudaSessionOptions options = {.players = players, .player_count = 4, .names = names, .name_count = 4};
    FudaSession *session;
    check(fuda_session_from_pack(hearts_pack, sizeof hearts_pack, &options, &session, &error));
    for (FudaSessionState state = FUDA_SESSION_BUSY; state != FUDA_SESSION_OVER;) {
        FudaMessage *message;
        FudaAnswer answer;
        check(fuda_session_run(session, 1000, 0, &state, &error));
        for (; !fuda_session_poll(session, GUEST, &message) && message; fuda_message_free(message))
            check(fprintf(out, "%s\n", message->json) < 0 || fflush(out));
        for (; !fuda_session_poll(session, HOST, &message) && message; fuda_message_free(message)) {
            if (!play(message, &answer)) continue;
            check(fuda_session_answer(session, HOST, &answer, &error));
            state = FUDA_SESSION_BUSY;
        }
        if (state != FUDA_SESSION_WAITING) continue;
        // Whatever the guest sends, it speaks only for its own seat, and its stream tells it of a refusal.
        char request[2000];
        check(!fgets(request, sizeof request, in));
        fuda_session_request(session, GUEST, request, strlen(request), NULL);
    }
    fuda_session_free(session);
}

int main(void) {
    int ends[2], status = 0;
    check(socketpair(AF_UNIX, SOCK_STREAM, 0, ends));
    setvbuf(stdout, NULL, _IOLBF, 0);
    // The guest starts before the session does, so no secret is in its memory.
    pid_t guest = fork();
    check(guest < 0);
    close(ends[guest ? GUEST : HOST]);
    int end = ends[guest ? HOST : GUEST];
    FILE *in = fdopen(end, "r"), *out = fdopen(dup(end), "w");
    check(!in || !out);
    (guest ? be_host : be_guest)(in, out);
    check(fclose(out) || fclose(in) || (guest && waitpid(guest, &status, 0) < 0));
    return status != 0;
}
