package store_test

import (
	"bytes"
	"io"
	"strings"
	"testing"
	"time"

	"cultureboard/internal/store"
	"cultureboard/internal/store/storetest"
)

func TestAnAddressIsHashedWithASecretThatNoBackupHolds(t *testing.T) {
	storetest.Both(t, func(t *testing.T, config store.Config) {
		const address = "198.51.100.1"
		site, replica, otherSite := storetest.Open(t, config), storetest.Open(t, config), storetest.Open(t, storetest.SQLite(t))
		config.Secret = "a made-up secret"
		withOwnSecret := storetest.Open(t, config)
		stored := site.Pseudonym(address)
		if stored != replica.Pseudonym(address) {
			t.Error("replicas would count one client as two")
		}
		if stored == otherSite.Pseudonym(address) || stored == withOwnSecret.Pseudonym(address) || stored == site.Pseudonym("198.51.100.2") {
			t.Error("the pseudonym does not depend on both the secret and the address")
		}

		if _, err := site.Hit(t.Context(), address, 1, time.Hour); err != nil {
			t.Fatal(err)
		}
		var dump bytes.Buffer
		err := site.Dump(t.Context(), func(name string) (io.Writer, error) {
			dump.WriteString(name)
			return &dump, nil
		})
		if text := dump.String(); err != nil || !strings.Contains(text, stored) || strings.Contains(text, address) || strings.Contains(text, "secrets") {
			t.Errorf("%v in %s", err, text)
		}
	})
}
