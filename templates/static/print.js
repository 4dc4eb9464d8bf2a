// Shows the Print button of parts/show.html, since a phone's browser hides its own in a menu.

const button = document.getElementById("print");
button?.removeAttribute("hidden");
button?.addEventListener("click", () => print());
