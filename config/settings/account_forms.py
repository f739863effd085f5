"""django-allauth: signing up, logging in, the second factor, and outside providers."""

from config.settings import environment

ACCOUNT_ADAPTER = "accounts.community.signing_up.AccountAdapter"
ACCOUNT_FORMS = {
    "login": "accounts.forms.LoginForm",
    "signup": "accounts.community.signing_up.SignupForm",
    "reset_password": "accounts.forms.ResetPasswordForm",
}
ACCOUNT_LOGIN_METHODS = {"username"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email", "password1*", "password2*"]
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_EMAIL_SUBJECT_PREFIX = "[Tens] "
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
# Any account may claim an address, so sign-up gives nothing away. Only one can verify it.
ACCOUNT_PREVENT_ENUMERATION = "strict"
ACCOUNT_REAUTHENTICATION_REQUIRED = True
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_USERNAME_VALIDATORS = "accounts.names.VALIDATORS"
# An address may be a whole classroom, so the tight limits go by name or by e-mail.
_ACCOUNT_LIMITS = {
    "signup": "200/m/ip,1000/h/ip",
    "login": "200/m/ip",
    "login_failed": "100/m/ip,5/5m/key",
    "reset_password": "60/m/ip,3/10m/key",
    # allauth's limit on verification links drops them in silence. The adapter applies the next two.
    "confirm_email": None,
    "link_for_account": "1/3m/key",
    "link_to_address": "5/10m/key",
}
ACCOUNT_RATE_LIMITS = _ACCOUNT_LIMITS if environment.rate_limits() else False
MFA_ADAPTER = "accounts.passkeys.MFAAdapter"
MFA_ALLOW_UNVERIFIED_EMAIL = True
MFA_FORMS = {
    "activate_totp": "accounts.forms.ActivateTOTPForm",
    "authenticate_webauthn": "accounts.passkeys.NoSecondStepForm",
}
MFA_TOTP_ISSUER = "Tens"
MFA_TOTP_TOLERANCE = 1
# A passkey stands in for the password, so it always needs a fingerprint, a face or a PIN.
MFA_WEBAUTHN_USER_VERIFICATION = "required"

SOCIALACCOUNT_ADAPTER = "accounts.community.outside_login.OutsideLoginAdapter"
SOCIALACCOUNT_FORMS = {"signup": "accounts.community.outside_login.SignupForm"}
SOCIALACCOUNT_AUTO_SIGNUP = False
SOCIALACCOUNT_PROVIDERS = {
    kind: {"OAUTH_PKCE_ENABLED": True}
    for kind in ("github", "google", "microsoft", "openid_connect")
}
SOCIALACCOUNT_QUERY_EMAIL = True
# The pages' policy lets no form lead to another site, so a provider's button is a link.
SOCIALACCOUNT_LOGIN_ON_GET = True
