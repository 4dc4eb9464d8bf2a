/* A canvas as SVG, PNG or PDF. */
#pragma once

#include "daemon/base/words.h"
#include "daemon/view/crop.h"

typedef struct {
    const char *id_prefix;  /* keeps ids apart when a page has several canvases; NULL is "" */
    const char *tap_before; /* a tappable group links to this + its draft, URL-escaped... */
    const char *tap_after;  /* ...+ this. Without tap_before nothing is a link. */
    const json_t *context;  /* fills the holes that labels leave open; may be NULL */
} SvgPage;

/* For a template: {symbols, tables, hands, aids}. `symbols` is a hidden <svg> that the others
 * refer to; the rest are lists of {title, svg, width, height}. Theme inks are CSS classes. */
json_t *picture_for_page(const Canvas *canvas, const SvgPage *page, const Locale *locale);

/* These show the panels of one role side by side, in the light theme. NULL if there are none. */
GBytes *picture_svg(const Canvas *canvas, PanelRole role, const Locale *locale);
/* `shown` gets the size to show it at; the file has more pixels, for sharp screens. */
GBytes *picture_png(const Canvas *canvas, PanelRole role, const Locale *locale, Point *shown);
/* The part of one panel that has its top left corner at `corner`. */
GBytes *picture_png_of_part(const Canvas *canvas, const Panel *panel, Point corner, Point size,
                            const Locale *locale);

/* The same with no more pixels than a mail needs. */
GBytes *picture_mail_png(const Canvas *canvas, PanelRole role, const Locale *locale, Point *shown);
/* A part of a panel, for a mail. Its squares are shown equally large in every game. */
GBytes *picture_crop_png(const Canvas *canvas, const Crop *crop, const Locale *locale,
                         Point *shown);

/* A page for each PANEL_SHEET, or NULL if there are none. */
GBytes *picture_pdf(const Canvas *canvas, const Locale *locale);
