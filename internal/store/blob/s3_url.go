package blob

import (
	"cmp"
	"net/url"
	"os"
	"strings"

	"github.com/minio/minio-go/v7/pkg/credentials"
	"github.com/minio/minio-go/v7/pkg/s3utils"

	"cultureboard/internal/benchmark"
)

// location is what a blob URL says.
type location struct {
	endpoint               *url.URL
	region, bucket, prefix string
	keys                   *credentials.Credentials
}

// parseLocation never quotes the URL in an error: any part of a mistyped one may be a secret.
func parseLocation(given string) (location, error) {
	invalid := func(cause string) (location, error) {
		return location{}, benchmark.Errorf(benchmark.Invalid, "the blob URL %s", cause)
	}
	address, err := url.Parse(given)
	if err != nil || strings.Contains(address.Path+address.RawQuery+address.Fragment, "@") {
		return invalid("cannot be read; percent-encode any /, ?, # or @ in its secret")
	}
	query, path := address.Query(), address.Path
	at := location{endpoint: address, region: cmp.Or(query.Get("region"), os.Getenv("AWS_REGION"), os.Getenv("AWS_DEFAULT_REGION"))}
	for name := range query {
		if name != "region" && name != "endpoint" {
			return invalid("takes no parameters but endpoint and region")
		}
	}
	if address.Scheme == "s3" {
		endpoint := cmp.Or(query.Get("endpoint"), os.Getenv("AWS_ENDPOINT_URL_S3"), os.Getenv("AWS_ENDPOINT_URL"), "s3.amazonaws.com")
		if !strings.Contains(endpoint, "://") {
			endpoint = "https://" + endpoint
		}
		if at.endpoint, err = url.Parse(endpoint); err != nil || strings.Trim(at.endpoint.Path, "/") != "" {
			return invalid("needs an endpoint such as https://host:port")
		}
		path = address.Host + path
	}
	if at.endpoint.Host == "" || at.endpoint.Scheme != "http" && at.endpoint.Scheme != "https" {
		return invalid("must be like s3://bucket/prefix?endpoint=https://host or https://host/bucket/prefix")
	}
	at.bucket, at.prefix, _ = strings.Cut(strings.Trim(path, "/"), "/")
	if s3utils.CheckValidBucketName(at.bucket) != nil {
		return invalid("must name a bucket, of 3 to 63 letters, digits, dots and hyphens")
	}
	secret, _ := address.User.Password()
	inURL := credentials.Value{AccessKeyID: address.User.Username(), SecretAccessKey: secret, SignerType: credentials.SignatureV4}
	at.keys = credentials.NewChainCredentials([]credentials.Provider{
		&credentials.Static{Value: inURL}, &credentials.EnvAWS{}, &credentials.EnvMinio{},
	})
	return at, nil
}
