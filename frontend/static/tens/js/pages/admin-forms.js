// Runs on every page of the admin.
import { sendFormsOnce } from "../site/send-once.js";

sendFormsOnce();
