package store

import (
	"database/sql/driver"
	"errors"
	"io"
	"net"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"
)

// IsOutage reports whether an error means that the database cannot be reached or written just now,
// as opposed to a fault in the program.
func IsOutage(err error) bool {
	if failure, ok := errors.AsType[*pgconn.PgError](err); ok {
		// Connection trouble, want of resources, shutdown, input and output, and a read-only standby.
		classes := []string{"08", "53", "57", "58", "25006"}
		return slices.ContainsFunc(classes, func(class string) bool { return strings.HasPrefix(failure.Code, class) })
	}
	var sqlite interface{ Code() int }
	if errors.As(err, &sqlite) {
		const busy, readOnly, ioError, full, cannotOpen = 5, 8, 10, 13, 14
		return slices.Contains([]int{busy, readOnly, ioError, full, cannotOpen}, sqlite.Code()&0xFF)
	}
	_, cannotConnect := errors.AsType[*pgconn.ConnectError](err)
	_, network := errors.AsType[*net.OpError](err)
	return cannotConnect || network || errors.Is(err, errHung) ||
		errors.Is(err, driver.ErrBadConn) || errors.Is(err, io.ErrUnexpectedEOF) || pgconn.SafeToRetry(err)
}
