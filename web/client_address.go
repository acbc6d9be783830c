package web

import (
	"net"
	"net/http"
	"net/netip"
	"strings"

	"github.com/labstack/echo/v4"
)

// addressExtractor believes X-Forwarded-For only from the proxies that the operator names: anyone can send the header.
func addressExtractor(proxies []netip.Prefix) echo.IPExtractor {
	if len(proxies) == 0 {
		return echo.ExtractIPDirect()
	}
	options := []echo.TrustOption{echo.TrustLoopback(false), echo.TrustLinkLocal(false), echo.TrustPrivateNet(false)}
	for _, proxy := range proxies {
		options = append(options, echo.TrustIPRange(&net.IPNet{
			IP: proxy.Masked().Addr().AsSlice(), Mask: net.CIDRMask(proxy.Bits(), proxy.Addr().BitLen()),
		}))
	}
	extract := echo.ExtractIPFromXFFHeader(options...)
	return func(r *http.Request) string {
		return extract(&http.Request{RemoteAddr: r.RemoteAddr, Header: http.Header{echo.HeaderXForwardedFor: forwardedAddresses(r)}})
	}
}

// forwardedAddresses leaves out the ports that some proxies add, such as Azure's. Echo would count all of their clients as one.
func forwardedAddresses(r *http.Request) (addresses []string) {
	for _, line := range r.Header.Values(echo.HeaderXForwardedFor) {
		for address := range strings.SplitSeq(line, ",") {
			if withPort, err := netip.ParseAddrPort(strings.TrimSpace(address)); err == nil {
				address = withPort.Addr().String()
			}
			addresses = append(addresses, address)
		}
	}
	return addresses
}

// clientOf is whom rate limits count. One IPv6 customer has a whole /64.
func clientOf(c echo.Context) string {
	address, err := netip.ParseAddr(c.RealIP())
	if err != nil {
		return c.RealIP()
	}
	address = address.Unmap()
	if address.Is6() {
		return netip.PrefixFrom(address.WithZone(""), 64).Masked().String()
	}
	return address.String()
}

// origin is the site's address, for links that leave the browser.
func (s *Server) origin(c echo.Context) string {
	if s.BaseURL != "" {
		return s.BaseURL
	}
	return "http://" + c.Request().Host
}
