package preview_test

import (
	"testing"

	"cultureboard/internal/preview"
)

func TestOnlyHTTPSOnAListedHostIsAllowed(t *testing.T) {
	hosts, err := preview.ParseHosts([]string{"Pictures.Example", " other.example:8443", "[::1]:8443"})
	if err != nil {
		t.Fatal(err)
	}
	for address, want := range map[string]bool{
		"https://pictures.example/a.png": true, "https://PICTURES.example:443/a.png": true,
		"https://other.example:8443/a.png": true, "https://[::1]:8443/a.png": true,
		"http://pictures.example/a.png": false, "https://pictures.example:8443/a.png": false, "https://other.example/a.png": false,
		"https://more.pictures.example/a.png": false, "https://pictures.example.invalid/a.png": false,
		"https://pictures.example@elsewhere.invalid/a.png": false, "https://name@pictures.example/a.png": false,
		"pictures.example/a.png": false, "": false,
	} {
		if hosts.Allows(address) != want {
			t.Errorf("%q is allowed: %t", address, !want)
		}
	}
}

func TestWhatIsNotAHostIsRefused(t *testing.T) {
	for _, name := range []string{"", "https://pictures.example", "pictures.example/a", "*.example", "a b", "a:0", "a:99999", "a:b", ":443", "me@a"} {
		if hosts, err := preview.ParseHosts([]string{name}); err == nil {
			t.Errorf("%q is read as %q", name, hosts)
		}
	}
}
