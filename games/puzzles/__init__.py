"""The path: small games of Open Tens, in chapters that each teach one idea."""
