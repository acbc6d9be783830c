package web_test

import (
	"net/http"
	"net/netip"
	"testing"

	"cultureboard/internal/store/storetest"
	"cultureboard/web/webtest"
)

func TestLimitsAreNamedAndCountedByTheTrueAddress(t *testing.T) {
	t.Parallel()
	for proxy, fromAnother := range map[string]int{"127.0.0.1/32": http.StatusAccepted, "192.0.2.0/24": http.StatusTooManyRequests, "": http.StatusTooManyRequests} {
		site := dinnerSite(t, storetest.SQLite(t), func(c *webtest.Options) {
			c.UploadBytes, c.SubmissionsPerHour, c.CorrectionsPerHour = 4<<10, 2, 2
			if proxy != "" {
				c.TrustedProxies = []netip.Prefix{netip.MustParsePrefix(proxy)}
			}
		})
		send := func(forwarded, key string, results []byte) *webtest.Response {
			return site.Upload(t, http.Header{"X-Forwarded-For": {forwarded}, "Idempotency-Key": {key}}, results, "benchmark", dinners, "model", alder)
		}
		const client = "198.51.100.1"
		send(client, "", make([]byte, 5<<10)).Expect(http.StatusRequestEntityTooLarge, "4 KiB")
		send(client, "", []byte(`{"prompt":"none"}`)).Expect(http.StatusUnprocessableEntity)
		send(client, "first", dinnerResults).Expect(http.StatusAccepted)
		send(client, "second", dinnerResults).Expect(http.StatusAccepted)
		if send(client, "third", dinnerResults).Expect(http.StatusTooManyRequests, "2 submissions an hour").Header.Get("Retry-After") == "" {
			t.Error("the refusal does not say when to come back")
		}
		send(client, "first", dinnerResults).Expect(http.StatusAccepted)
		send("198.51.100.9, "+client, "", dinnerResults).Expect(http.StatusTooManyRequests)
		send(client+":50123", "", dinnerResults).Expect(http.StatusTooManyRequests)
		send("198.51.100.2", "", dinnerResults).Expect(fromAnother)
		for _, withPort := range []string{"198.51.100.3:50123", "198.51.100.4:50123, 127.0.0.1:443", "[2001:db8::1]:50123"} {
			send(withPort, "", dinnerResults).Expect(fromAnother)
		}

		const form = "/benchmarks/" + dinners + "/correct?about=reference&prompt=fr-dinner&dimension=objects&descriptor=bread"
		for range 2 {
			site.Post(t, form, nil, "verdict", "wrong", "reason", "Made up").Expect(http.StatusOK)
		}
		site.Post(t, form, nil, "verdict", "wrong", "reason", "Kept as typed").Expect(http.StatusTooManyRequests, "2 corrections an hour", "Kept as typed")
	}
}
