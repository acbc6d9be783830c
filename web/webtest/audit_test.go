package webtest_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"cultureboard/web/webtest"
)

type file struct{ contentType, content string }

func page(body string) file {
	return file{webtest.HTML, `<!DOCTYPE html><html lang="en"><title>A page</title><link rel="icon" href="data:,"><link rel="stylesheet" href="/page.css">` +
		`<body data-patience="0"><main><h1>A page</h1>` + body + `</main></body></html>`}
}

func serveFiles(t *testing.T, files map[string]file) *webtest.Site {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		found, ok := files[r.URL.Path]
		if !ok {
			http.NotFound(w, r)
			return
		}
		w.Header().Set("Content-Type", found.contentType)
		w.Header().Set("Content-Security-Policy", "default-src 'self'; img-src 'self' data:")
		_, _ = io.WriteString(w, found.content)
	}))
	t.Cleanup(server.Close)
	return &webtest.Site{Server: server}
}

func expectFaults(t *testing.T, faults []string, present, absent []string) {
	t.Helper()
	for _, want := range slices.Concat(present, absent) {
		if found := slices.ContainsFunc(faults, func(f string) bool { return strings.Contains(f, want) }); found != slices.Contains(present, want) {
			t.Errorf("found %q: %t, among:\n%s", want, found, strings.Join(faults, "\n"))
		}
	}
}

func TestEachCheckOfAnAuditCanFail(t *testing.T) {
	browser := webtest.OpenBrowser(t)
	site := serveFiles(t, map[string]file{
		"/sound": page(`<p>Nothing is wrong here.</p>`),
		"/faulty": page(`<div data-chart="idle"></div><div data-chart="empty" data-drawn><canvas></canvas></div>
			<div data-chart="fixed" data-drawn><canvas id="inked" width="500"></canvas></div>
			<p class="faint">Faint in the dark</p><p style="color: red">Inline style</p><img src="/missing.png"><h4>Too deep</h4>
			<button class="tiny">a</button><button class="tiny">b</button><script src="/faulty.js"></script>`),
		"/faulty.js": {"text/javascript", `inked.getContext("2d").fillRect(0, 0, 9, 9); console.error("logged"); throw new Error("thrown");`},
		"/page.css": {"text/css", `.tiny { width: 10px; height: 10px; padding: 0; overflow: hidden }
			@media (prefers-color-scheme: dark) { .faint { color: #ccc } }`},
	})
	if _, faults := browser.Audit(t, site.URL+"/sound"); len(faults) > 0 {
		t.Errorf("a sound page has faults: %q", faults)
	}
	_, faults := browser.Audit(t, site.URL+"/faulty")
	expectFaults(t, faults, []string{
		"chart idle is not drawn", "chart empty is blank", "chart fixed does not fit",
		"360 px, light: scrolls sideways", "360 px, dark: scrolls sideways",
		"360 px, dark: axe color-contrast", "1280 px, dark: axe color-contrast",
		"axe image-alt", "axe target-size", "axe heading-order",
		"logged", "thrown", "Content Security Policy", "missing.png",
	}, []string{"1280 px, light: scrolls", "1280 px, dark: scrolls", "light: axe color-contrast"})
}

func TestScriptsCanBeTurnedOff(t *testing.T) {
	browser := webtest.OpenBrowser(t)
	site := serveFiles(t, map[string]file{
		"/":        page(`<noscript><p>off</p></noscript><script src="/page.js"></script>`),
		"/page.js": {"text/javascript", `document.querySelector("main").append("on")`},
	})
	for allowed, want := range map[bool]string{true: "A page on", false: "A page off"} {
		browser.AllowScripts(t, allowed)
		browser.Load(t, site.URL)
		if got := webtest.Evaluate[string](t, browser, `document.body.innerText.replace(/\s+/g, " ")`); got != want {
			t.Errorf("with scripts allowed: %t, the page says %q", allowed, got)
		}
	}
}
