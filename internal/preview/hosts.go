package preview

import (
	"cmp"
	"fmt"
	"net"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"cultureboard/internal/text"
)

// Hosts lists the hosts from which pictures may be fetched, each as host:port in lower case. The zero Hosts allows none.
type Hosts []string

// ParseHosts reads names such as "images.example.org" and "127.0.0.1:8443". A name stands for that host alone, not for those below it.
func ParseHosts(names []string) (Hosts, error) {
	var hosts Hosts
	for _, name := range names {
		name = strings.TrimSpace(name)
		address, err := url.Parse("https://" + name)
		if err != nil || address.Host != name || address.Hostname() == "" || strings.Contains(name, "*") || !isPort(portOf(address)) {
			return nil, fmt.Errorf("%s is not a host such as images.example.org or images.example.org:8443", text.Quote(name))
		}
		hosts = append(hosts, hostOf(address))
	}
	return hosts, nil
}

// HostOf is the name under which an address's host is listed, or "" if the address cannot be read.
func HostOf(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return hostOf(parsed)
}

// Allows reports whether an address is an https one on a listed host.
func (h Hosts) Allows(address string) bool {
	parsed, err := url.Parse(address)
	return err == nil && parsed.Scheme == "https" && parsed.User == nil && slices.Contains(h, hostOf(parsed))
}

func hostOf(address *url.URL) string {
	return net.JoinHostPort(strings.ToLower(address.Hostname()), portOf(address))
}

func portOf(address *url.URL) string { return cmp.Or(address.Port(), "443") }

func isPort(digits string) bool {
	port, err := strconv.ParseUint(digits, 10, 16)
	return err == nil && port > 0
}
