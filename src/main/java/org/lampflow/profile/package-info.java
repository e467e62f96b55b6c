/** What is measured of a series before any learner is chosen: scaling, gaps, gross outliers, noise and dynamics. */
package org.lampflow.profile;
