/* The one table that a game fills in. Nothing outside engine/ knows one game from another.
 *
 * Only start, apply, status, view and sample touch a State; all that is shown or decided comes from
 * a View. States, views and moves hold no pointers, so they can be copied. Seats count from 1.
 * Returned JSON is the caller's. */
#pragma once

#include "engine/canvas.h"
#include "engine/options.h"
#include "engine/refusal.h"
#include "engine/rng.h"

enum { MAX_SEATS = 4 };

typedef struct State State; /* everything, the seed too */
typedef struct View View;   /* what one seat may know; seat 0 is a spectator */
typedef struct Fits Fits;   /* see engine/typed/fits.h */

/* Games memcpy their own in. Unused bytes are zero, so equal moves are equal bytes. */
typedef struct {
    _Alignas(8) unsigned char bytes[48];
} Move;

typedef enum { EVENT_MOVE, EVENT_LEAVE, EVENT_AGREE } EventKind;

typedef struct {
    EventKind kind; /* the last two come out of turn; EVENT_AGREE means that all have agreed */
    int seat;
    Move move;
} Event;

typedef struct {
    int seats;
    int turn;    /* the moves made, plus one */
    int on_turn; /* 0 at the end; a seat may move twice running */
    /* Seat 1 is at index 0. `place` is 0 until the end; then 1 wins, and equals share a place. */
    int score[MAX_SEATS], place[MAX_SEATS];
    bool left[MAX_SEATS];
    bool forced; /* the only legal move is a pass, and the club plays it */
} Status;

typedef enum {
    MOVE_CANONICAL, /* what is stored, and what parse_move takes */
    MOVE_PUBLIC,    /* the same, but for what others may not know until the end */
} MoveText;

/* What to draw on top of a view. All zero is the bare position. */
typedef struct {
    const Move *marked; /* moves already made, oldest first, to be pointed out */
    int marked_count;
    const Move *pending; /* a legal move of the seat on turn, drawn as if made... */
    int step;            /* ...with this many of its steps done (see describe_move) */
    /* Not NULL: the viewer is on turn and builds a move by tapping. It is "" at first, then what
     * the last tapped shape or choice carried. It comes from outside: nonsense counts as "". */
    const char *draft;
    bool names_squares; /* the empty squares beside a piece show their names, for typing a move */
} Scene;

typedef struct {
    const char *name;
    /* A legal move. The viewer must be on turn, in a game whose moves can be listed. `budget`
     * counts positions, so that a seed repeats its games; 0 is the bot's default. */
    Move (*choose)(const View *view, Rng *rng, long budget);
} Bot;

/* A clearly better move than the one that was made. */
typedef struct {
    Move move;
    int points; /* about how much more it does for the mover's lead in the end; at least 1 */
} Advice;

enum {
    GAME_OLDEST_FIRST = 1 << 0,      /* the printed rules give ties to the oldest: offer seating */
    GAME_ENDS_BY_AGREEMENT = 1 << 1, /* EVENT_AGREE is allowed */
    GAME_HAS_HANDS = 1 << 2,         /* seats hold something secret, drawn by the seed */
    GAME_MATCH_ON_POINTS = 1 << 3,   /* the printed rules decide a match by total points */
};

/* Gets each move in turn; false stops the walk. */
typedef bool (*MoveVisitor)(const Move *move, void *data);

typedef struct GameKind {
    const char *name;  /* its title is the phrase "NAME.title" */
    int rules_version; /* the newest; start accepts every one from 1 up to it */
    int min_seats, max_seats;
    unsigned traits;
    const OptionSpec *options; /* these three end with an entry without a name, or are NULL */
    const Preset *presets;
    const Bot *bots;
    size_t state_size, view_size;

    /* The rules. `state` is zeroed, and the setup has passed setup_check. */
    bool (*start)(State *state, const Setup *setup, GError **error);
    bool (*apply)(State *state, const Event *event, GError **error); /* false changes nothing */
    Status (*status)(const State *state);
    void (*view)(const State *state, int seat, View *view);
    void (*sample)(const View *view, Rng *rng, State *state); /* one state that fits the view */
    /* Every legal move once, if the viewer is on turn. False if they can't be listed. */
    bool (*each_move)(const View *view, MoveVisitor visit, void *data);
    /* Whether the viewer may make the move now. It refuses as apply would. */
    bool (*check_move)(const View *view, const Move *move, GError **error);

    /* Text for programs. parse_move reads canonical text and doesn't judge the move. */
    bool (*parse_move)(const char *canonical, Move *move, GError **error);
    void (*write_move)(const Move *move, MoveText text, GString *out);
    void (*write_position)(const View *view, GString *out);
    bool (*write_hand)(const View *view, GString *out); /* false if the setup has no hands */

    /* Text for people. read_move takes one line, typed in any language or canonical, and doesn't
     * judge the move. It refuses prose with the code "typed.no_move"; anything that looks like
     * an attempt at a move gets a refusal of its own. */
    bool (*read_move)(const View *view, const char *line, Move *move, GError **error);
    /* Whether the line reads as a move, but has a word that could have meant another one and was
     * not used, as in "red cross left M51". */
    bool (*leaves_a_word)(const View *view, const char *line);
    /* Whether a word, as typed_words gives it, names a piece, a direction or a kind of move. */
    bool (*is_move_word)(const char *word);
    /* Adds the legal moves that fit a text in a person's own words, if the viewer is on turn and
     * moves can be listed. Call it through reading_of (engine/typed/reading.h). */
    void (*fit_moves)(const View *view, const char *text, Fits *fits);
    void (*write_typed)(const View *view, const Move *move, Language language, GString *out);

    /* A phrase without a subject, for lists of moves. With MOVE_PUBLIC it keeps secrets. */
    json_t *(*name_move)(const Move *move, MoveText text);
    /* What a legal move of the seat on turn does, told to any viewer of the position before it:
     *   sentence, points  a phrase with the hole {player} left open; what the mover's score gains
     *   steps, warnings   phrases: its effects in order; what the mover's own view is warned of
     *   account           where `items` changed (see describe), for each seat: {scorer (the seat),
     *                     before, after, changes: [{points, signed: "+3", reason, brief}]} */
    json_t *(*describe_move)(const View *before, const Move *move);
    /* The position in words:
     *   hand      [{label: "1", name: phrase}], what the viewer holds; the label may be null
     *   notes     phrases, such as the bag's size or what this turn allows
     *   gauge     optional: a phrase of a word and a number, which stays in view beside the title
     *   items     [{seat, points, reason: phrase}], where the score can be itemised
     *   scoring   with items: a phrase that explains the `brief` reasons of an account
     *   examples  [{typed, means: phrase}], how to answer now, if the viewer is on turn
     *   legend    a phrase that explains the diagram */
    json_t *(*describe)(const View *view);
    void (*write_diagram)(const View *view, const Scene *scene, Language language, GString *out);
    void (*draw)(const View *view, const Scene *scene, Canvas *canvas);
    /* Goes with drawing a draft:
     *   prompt   a phrase: what to tap next
     *   choices  [{label: phrase, draft}], buttons beside the tappable shapes
     *   move     the canonical text, once the draft is a legal move */
    json_t *(*guide)(const View *view, const char *draft);

    /* These may be NULL. */
    /* Where pieces can be put, so that a page can show it before the server has answered a tap.
     * A thing is a name given to canvas_thing, and a field counts the PANEL_TABLEs from 0.
     *   from, held  the draft without the piece that is picked up; that thing, or null
     *   placed      the things that the draft has put down, and that a tap takes back
     *   picks       for `from` and some drafts after it, {draft: {thing: [the draft that picks it
     *               up, field, [[x, y, the square's name, the draft that puts it there]]]}} */
    json_t *(*look_ahead)(const View *view, const char *draft);
    /* The frames that lead to the picture of a scene with a pending move, the first being how
     * things stand before. Their symbols are added to the canvas. A frame has:
     *   poses   {thing: [symbol, field, x, y, quarter turns, side up]}, x and y in squares
     *   lights  [{field, from: [x, y], to: [x, y], text, feat}], squares to light up, with what
     *           they score and the name of a feat
     *   covers  things in the picture that are left out until the last frame has been shown */
    json_t *(*film)(const View *before, const Scene *scene, Canvas *canvas);
    void (*draw_set)(const Setup *setup, Canvas *canvas); /* sheets to print and cut out */
    bool (*is_for_learning)(const Setup *setup);          /* such a game is never rated */
    /* Phrases: how the setup's version of the rules differs from the newest. */
    json_t *(*describe_older_rules)(const Setup *setup);
    /* A phrase if the options favour one seat, or else NULL. Only the options are read. */
    json_t *(*describe_bias)(const Setup *setup);
    /* A word for programs that says how a finished game ended. The string is static. */
    const char *(*name_ending)(const View *view);
    /* How many of the game's own feats a legal move makes. The club's record for them has the
     * phrase "NAME.most_feats". */
    int (*count_feats)(const View *before, const Move *move);
    /* Deals a game that has just started again, and makes all its draws by `rng`: cheaper than by
     * the seed, but nobody can check them. For selfplay. */
    void (*redeal)(State *state, Rng *rng);
    /* For trying moves in a game with hands. Fills a zeroed state in which only the viewer moves,
     * again and again, with what they hold, and nothing is drawn. The viewer must still be playing.
     */
    void (*play_alone)(const View *view, State *state);
    /* Call it through bot_review (engine/bots/bot.h). */
    bool (*review)(const View *before, const Move *made, Advice *advice);
} GameKind;

/* Ends with NULL. */
extern const GameKind *const GAME_KINDS[];

const GameKind *game_kind_find(const char *name, GError **error);

/* The phrase that names the game. */
json_t *game_kind_title(const GameKind *kind);
