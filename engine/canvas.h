/* A picture as a list of shapes. Games draw on it; daemon/view turns it into SVG, PNG or PDF.
 *
 * y grows downward. On screen a unit is about a pixel and a square is CANVAS_SQUARE wide; on a
 * PANEL_SHEET a unit is a millimetre. */
#pragma once

#include "engine/phrase.h"
#include "engine/square.h"

enum { CANVAS_SQUARE = 40 };

/* RGB(0xrrggbb) for a piece's own colours, or one of the rest, which follow the reader's theme. */
typedef guint32 Ink;
enum { INK_NONE, INK_PAPER, INK_GRID, INK_FAINT, INK_TEXT, INK_MARK, INK_TARGET, THEME_INKS };
#define RGB(value) ((Ink)0x1000000 | (value))

typedef struct {
    Ink fill, stroke;
    float width; /* of the stroke */
    bool dashed;
} Paint;

typedef struct {
    float x, y;
} Point;

typedef enum {
    SHAPE_RECT,      /* at, size, radius */
    SHAPE_CIRCLE,    /* at (the centre), radius */
    SHAPE_POLYGON,   /* points */
    SHAPE_LINE,      /* points, left open */
    SHAPE_TEXT,      /* at (the centre), radius (the font's size), text or else label */
    SHAPE_STAMP,     /* at (where the symbol's 0,0 goes), symbol, quarters (clockwise), scale */
    SHAPE_GROUP,     /* label, text (the draft); holds the shapes up to SHAPE_GROUP_END */
    SHAPE_GROUP_END, /* groups don't nest */
} ShapeKind;

typedef struct {
    ShapeKind kind;
    Paint paint;
    Point at, size;
    float radius, scale;
    int symbol, quarters;
    guint first_point, points; /* in Canvas.points */
    const char *text;
    const json_t *label;
    const char *thing; /* see canvas_thing */
} Shape;

typedef struct {
    Shape *at;
    guint count, room;
} Shapes;

typedef enum {
    PANEL_TABLE, /* what everyone sees; two stand side by side */
    PANEL_HAND,
    PANEL_AID,   /* a help that a page shows folded and a mail leaves out */
    PANEL_SHEET, /* a page to print */
} PanelRole;

typedef struct {
    PanelRole role;
    json_t *title; /* a phrase */
    Point size;
    Shapes shapes;
    /* A mail enlarges a wide table in parts, which are cut by these. */
    float square;          /* the width of a named square */
    GArray *named, *focus; /* of Point: the centres given to canvas_name_square and canvas_focus */
    Point origin;          /* see canvas_grid */
    float pitch;
} Panel;

typedef struct {
    const char *name; /* letters, digits and hyphens */
    Shapes shapes;
} Symbol;

typedef struct {
    GArray *panels, *symbols, *points;
    GStringChunk *texts;
    json_t *labels;
    Shapes *pen; /* the shapes being added to */
} Canvas;

Canvas *canvas_new(void);
void canvas_free(Canvas *canvas);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Canvas, canvas_free)

/* Every function here takes over the phrases that it is given, and copies text. */

/* Starts a panel, which the shapes that follow belong to. */
void canvas_panel(Canvas *canvas, PanelRole role, json_t *title, Point size);

void canvas_rect(Canvas *canvas, Point at, Point size, float radius, Paint paint);
void canvas_circle(Canvas *canvas, Point centre, float radius, Paint paint);
void canvas_polygon(Canvas *canvas, const Point *points, guint count, Paint paint);
void canvas_line(Canvas *canvas, const Point *points, guint count, Paint paint);
void canvas_text(Canvas *canvas, Point centre, float size, Ink ink, const char *text);
void canvas_words(Canvas *canvas, Point centre, float size, Ink ink, json_t *words);

/* The size of a name's font, as a share of its square's width. */
#define CANVAS_NAME_SHARE 0.4F

/* Writes its name in an empty square. For Scene.names_squares, a game names at least the four
 * neighbours of every piece that are empty. */
void canvas_name_square(Canvas *canvas, Point centre, float width, Square square);

/* Notes a square that the scene's pending move concerns. It draws nothing. */
void canvas_focus(Canvas *canvas, Point centre);

/* A symbol is drawn once and stamped often, which keeps a page small. The first use of `name`
 * calls `draw` to draw it around 0,0. Returns what canvas_stamp takes. A symbol holds no stamps. */
int canvas_symbol(Canvas *canvas, const char *name, void (*draw)(Canvas *, const void *),
                  const void *subject);
void canvas_stamp(Canvas *canvas, int symbol, Point at, int quarters, float scale);

/* The shapes up to canvas_group_end are one thing, which a screen reader calls `label`. With a
 * `draft` it can be tapped, and that text then becomes the draft (see Scene in game.h). */
void canvas_group(Canvas *canvas, json_t *label, const char *draft);
void canvas_group_end(Canvas *canvas);

/* Names the group that was just opened. A piece has the same name wherever it is drawn, so that a
 * page can move it from one picture to the next. */
void canvas_thing(Canvas *canvas, const char *name);

/* Notes where this panel has the centre of square 0,0, and how far apart its squares are. */
void canvas_grid(Canvas *canvas, Point origin, float pitch);

const char *canvas_symbol_name(const Canvas *canvas, int symbol);
